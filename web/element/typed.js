/** The reading of typed text. Plain numbers need no download; all else is for Python to judge. */

import { call } from "../runtime/client.js";
import { isWellFormed, normaliseTyped, numberValue, symbolsIn } from "./numerals.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("./entry.js").Options} Options */

/**
 * The reading, unless only Python can give it: that of maths, or of a model's own symbols.
 * @param {string} typed
 * @param {Options} options
 */
export function readTypedAtOnce(typed, options) {
  const reading = readPlain(typed, options);
  const isPlain = reading.status === "empty" || reading.value !== null;
  return isPlain || (options.alphabet !== "math" && options.model === undefined) ? reading : undefined;
}

/**
 * @param {string} typed
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reading>}
 */
export async function readTyped(typed, options, signal) {
  try {
    return (
      readTypedAtOnce(typed, options) ??
      (await call("correct.typed", { text: typed, ...options }, { signal }))
    );
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "unsupported") throw error;
    return readWithoutPython(typed, options);
  }
}

/**
 * For a browser that cannot run the grammar: maths passes as it was typed, with no value.
 * @param {string} typed
 * @param {Options} options
 */
export function readWithoutPython(typed, options) {
  const reading = readPlain(typed, options);
  if (reading.status !== "unsure" || options.alphabet !== "math" || options.length) return reading;
  const text = normaliseTyped(typed, options).replaceAll("*", "×");
  const known = [...symbolsIn(options), ..."^ "];
  const isOk = [...text].every((symbol) => known.includes(symbol));
  return readingOf([{ text, isOk, value: null }]);
}

/**
 * @param {string} typed
 * @param {Options} options
 */
function readPlain(typed, options) {
  const words = normaliseTyped(typed, options).match(/\S+/g) ?? [];
  // In maths a space may mean something.
  const texts = options.alphabet === "math" ? [words.join(" ")] : options.single ? [words.join("")] : words;
  const judge = (/** @type {string} */ text) => {
    return { text, isOk: isWellFormed(text, options), value: numberValue(text, options) };
  };
  return readingOf(texts.filter(Boolean).map(judge));
}

/**
 * @param {{text: string, isOk: boolean, value: number | null}[]} parts
 * @returns {Reading}
 */
function readingOf(parts) {
  const verdict = (/** @type {boolean} */ isOk) =>
    /** @type {const} */ ({ status: isOk ? "ok" : "unsure", confidence: Number(isOk) });
  if (parts.length === 0) return { status: "empty", text: "", value: null, confidence: 0, numbers: [] };
  return {
    ...verdict(parts.every(({ isOk }) => isOk)),
    text: parts.map(({ text }) => text).join(" "),
    value: parts.length === 1 ? parts[0].value : null,
    numbers: parts.map(({ isOk, ...part }) => {
      return { ...verdict(isOk), ...part, line: 0, box: [0, 0, 0, 0], symbols: [] };
    }),
  };
}
