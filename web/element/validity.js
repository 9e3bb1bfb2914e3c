/** Whether a pad's entry may be submitted, and if not, why. */

/** @typedef {import("./i18n.js").Translate} Translate */
/** @typedef {Error & {code?: string}} Failure the codes are those of InkError */
/** @typedef {{flag: keyof ValidityStateFlags, message: string}} Problem */
/** @typedef {{required: boolean, min: string, max: string, alphabet: string, allow?: string, length?: number}} Rules */

/**
 * @param {Pick<import("./entry.js").Entry, "reading" | "error"> & {content: {typed: string}}} entry
 * @param {Rules} rules
 * @param {Translate} t
 * @returns {Problem | null}
 */
export function findProblem({ reading, error, content }, rules, t) {
  if (error) return { flag: "badInput", message: describeError(error, t) };
  if (!reading) return { flag: "badInput", message: t("pending") };
  if (reading.status === "empty") {
    return rules.required ? { flag: "valueMissing", message: t("required") } : null;
  }
  if (reading.status === "unsure") {
    return { flag: "badInput", message: t(doubtKey(reading, content.typed !== "", rules), rules) };
  }

  const [min, max] = [rules.min, rules.max].map(Number.parseFloat);
  if (Number.isNaN(min) && Number.isNaN(max)) return null;
  if (reading.value === null) return { flag: "badInput", message: t("noValue") };
  if (reading.value < min) return { flag: "rangeUnderflow", message: t("belowMin", rules) };
  if (reading.value > max) return { flag: "rangeOverflow", message: t("aboveMax", rules) };
  return null;
}

/**
 * @param {Failure} error
 * @param {Translate} t
 */
export function describeError({ code, message }, t) {
  // A DOMException has a code too, but a number.
  return t(`error.${typeof code === "string" ? code : "internal"}`, { message });
}

/** @param {Failure} error */
export function canRetry({ code }) {
  return code !== "input" && code !== "unsupported" && code !== "outdated";
}

/**
 * @param {import("../inkdigit.js").Reading} reading an unsure one
 * @param {boolean} isTyped
 * @param {Rules} rules
 */
function doubtKey({ text, numbers }, isTyped, { alphabet, allow, length }) {
  const isLegible = numbers.every(({ symbols }) => symbols.every(({ status }) => status === "ok"));
  if (isLegible && text.includes("\n")) return "oneLine";
  if (length && alphabet !== "roman" && text.length !== length) return "wrongLength";
  if (isLegible && allow && [...text].some((symbol) => !allow.includes(symbol))) return "notAllowed";
  if (!isTyped) return "unsure";
  return length && alphabet !== "roman" ? "wrongLength" : `malformed.${alphabet}`;
}
