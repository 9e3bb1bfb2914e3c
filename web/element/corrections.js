/** Readings that a person has put right. Python says what they then are, by the rules of any reading. */

import { call } from "../runtime/client.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

/** @param {Reading} reading */
export function symbolsOf(reading) {
  return reading.numbers.flatMap((number) => number.symbols);
}

/**
 * A new reading in which some symbols are certainly other texts; empty text removes a symbol.
 * @param {Reading} reading
 * @param {Map<SymbolReading, string>} texts by symbols of the reading's own
 * @param {import("./entry.js").Options & {reviewed?: boolean}} options those that it was read with; `reviewed` is
 *   false if ink has been added since the texts were chosen
 * @returns {Promise<Reading>}
 */
export async function applyCorrections(reading, texts, { alphabet, allow, length, model, single, reviewed }) {
  if (texts.size === 0 && !(single && reading.numbers.length > 1)) return reading;
  const chosen = symbolsOf(reading).map((symbol) => texts.get(symbol) ?? null);
  return call("correct.correct", { reading, chosen, alphabet, allow, length, model, single, reviewed });
}

/**
 * @param {import("../inkdigit.js").NumberReading[]} numbers
 * @param {number} index
 */
export function gapBefore(numbers, index) {
  if (index === 0) return "";
  return numbers[index].line === numbers[index - 1].line ? " " : "\n";
}
