/** Readings that a person, not the model, has decided: corrected or typed. */

import { isWellFormed, normaliseTyped, numberValue, symbolsIn } from "./numerals.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").NumberReading} NumberReading */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {import("./numerals.js").Format} Format */

/** @param {Reading} reading */
export function symbolsOf(reading) {
  return reading.numbers.flatMap((number) => number.symbols);
}

/**
 * A new reading in which some symbols are certainly other texts; empty text removes a symbol.
 * @param {Reading} reading
 * @param {Map<SymbolReading, string>} texts by symbols of the reading's own
 * @param {import("../inkdigit.js").ReadOptions} options those that it was read with
 */
export async function applyCorrections(reading, texts, options) {
  return correctSymbols(reading, texts, options);
}

/**
 * A new reading in which one symbol is certainly `text`; empty text removes the symbol.
 * @param {Reading} reading
 * @param {SymbolReading} symbol one of the reading's own
 * @param {string} text
 * @param {Format} format
 */
export function correctSymbol(reading, symbol, text, format) {
  return correctSymbols(reading, new Map([[symbol, text]]), format);
}

/**
 * @param {Reading} reading
 * @param {Map<SymbolReading, string>} texts
 * @param {Format} format
 * @param {{reviewed?: boolean}} [options] false if ink has been added since the texts were chosen
 */
export function correctSymbols(reading, texts, format, { reviewed = true } = {}) {
  // No choice of symbols makes several numbers into the one that a length asks for.
  if (format.length && reading.numbers.length > 1) return reading;
  const numbers = reading.numbers.map((number) => {
    const chosen = number.symbols.filter((symbol) => texts.has(symbol));
    if (chosen.length === 0) return number;
    const symbols = number.symbols.map((symbol) => decided(symbol, texts.get(symbol))).filter(hasText);
    // An old correction settles doubt about its own symbol, not about ink that came after it.
    const staysInDoubt = !reviewed && !isOk(number) && chosen.every(isOk);
    const text = symbols.map((symbol) => symbol.text).join("");
    const sure =
      !staysInDoubt && symbols.every(isOk) && (hasTaught(symbols, format) || isWellFormed(text, format));
    return { ...number, ...verdict(text, sure, format), confidence: jointConfidence(symbols), symbols };
  });
  return { ...reading, ...readingOf(numbers.filter(hasText)) };
}

/**
 * The reading of typed text, which has no boxes and no symbols.
 * @param {string} typed
 * @param {Format} format
 */
export function typedReading(typed, format) {
  const text = normaliseTyped(typed, format);
  const sure = isWellFormed(text, format);
  /** @type {NumberReading} */
  const number = {
    ...verdict(text, sure, format),
    confidence: sure ? 1 : 0,
    line: 0,
    box: [0, 0, 0, 0],
    symbols: [],
  };
  return readingOf(text ? [number] : []);
}

/**
 * @param {SymbolReading} symbol
 * @param {string | undefined} text
 * @returns {SymbolReading}
 */
function decided(symbol, text) {
  if (text === undefined) return symbol;
  const guesses = [{ text: symbol.text, confidence: symbol.confidence }, ...symbol.alternatives];
  const alternatives = guesses
    .filter((guess) => guess.text !== text)
    .map((guess) => ({ ...guess, confidence: 0 }));
  return { ...symbol, status: "ok", text, confidence: 1, alternatives };
}

/**
 * A line with a taught symbol in it need not be a number.
 * @param {SymbolReading[]} symbols
 * @param {Format} format
 */
function hasTaught(symbols, format) {
  const usual = symbolsIn(format);
  return !format.length && symbols.some(({ text }) => !usual.includes(text));
}

/**
 * @param {string} text
 * @param {boolean} sure
 * @param {Format} format
 * @returns {Pick<NumberReading, "status" | "text" | "value">}
 */
function verdict(text, sure, format) {
  return { status: sure ? "ok" : "unsure", text, value: sure ? numberValue(text, format) : null };
}

/**
 * @param {NumberReading[]} numbers
 * @returns {Reading}
 */
export function readingOf(numbers) {
  return {
    status: numbers.length === 0 ? "empty" : numbers.every(isOk) ? "ok" : "unsure",
    text: numbers.map((number, index) => gapBefore(numbers, index) + number.text).join(""),
    value: numbers.length === 1 ? numbers[0].value : null,
    confidence: numbers.length && jointConfidence(numbers),
    numbers,
  };
}

/**
 * @param {NumberReading[]} numbers
 * @param {number} index
 */
export function gapBefore(numbers, index) {
  if (index === 0) return "";
  return numbers[index].line === numbers[index - 1].line ? " " : "\n";
}

/** @param {{status: string}} part */
function isOk(part) {
  return part.status === "ok";
}

/** @param {{text: string}} part */
function hasText(part) {
  return part.text !== "";
}

/** @param {{confidence: number}[]} parts */
function jointConfidence(parts) {
  return parts.reduce((product, part) => product * part.confidence, 1);
}
