/** Whether a pad's entry may be submitted, and if not, why. */

/** @typedef {import("./i18n.js").Translate} Translate */
/** @typedef {Error & {code?: string}} Failure the codes are those of InkError */
/** @typedef {{flag: keyof ValidityStateFlags, message: string}} Problem */
/** @typedef {{required: boolean, min: string, max: string, alphabet: string, length?: number}} Rules */

/**
 * @param {import("./entry.js").Entry} entry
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
    const isMalformed = content.typed || (rules.length && reading.text.length !== rules.length);
    return { flag: "badInput", message: t(isMalformed ? malformedKey(rules) : "unsure", rules) };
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

/** @param {Rules} rules */
function malformedKey({ alphabet, length }) {
  if (alphabet === "roman") return "malformedRoman";
  return length ? "wrongLength" : "malformed";
}
