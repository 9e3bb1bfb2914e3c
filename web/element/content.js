/** What a pad holds at one step of its history, and its saved form. docs/element.md gives the format. */

import { symbolsOf } from "./corrections.js";
import { copyStrokes, strokesOfSymbol } from "./geometry.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").Stroke} Stroke */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

/**
 * What a person said that some ink is. It holds for as long as just that ink is read as one symbol.
 * @typedef {object} Correction
 * @property {string} text
 * @property {import("../inkdigit.js").Box} box
 * @property {number} strokes how many lie in the box
 * @property {boolean} roman
 */

/**
 * Ink or typed text, never both. Never changed in place.
 * @typedef {object} Content
 * @property {Stroke[]} strokes
 * @property {string} typed
 * @property {Correction[]} corrections
 * @property {boolean} reviewed whether the last step was a correction, made with this very ink in sight
 */

/** @type {Content} */
export const BLANK = { strokes: [], typed: "", corrections: [], reviewed: false };
const VERSION = 1;
/** How far a box may move, as a share of its size, as further ink or a new release makes it do. */
const DRIFT = 0.1;

/**
 * @param {Content} content
 * @param {Reading} reading of that content
 * @param {[symbol: SymbolReading, text: string][]} choices
 * @param {string} [alphabet]
 * @returns {Content}
 */
export function withCorrections(content, reading, choices, alphabet) {
  const added = choices.map(([symbol, text]) => {
    const strokes = strokesOfSymbol(content.strokes, symbol, symbolsOf(reading)).length;
    return { text, box: symbol.box, strokes, roman: alphabet === "roman" };
  });
  return { ...content, corrections: [...content.corrections, ...added], reviewed: true };
}

/**
 * The texts that corrections give to a reading's symbols.
 * @param {Content} content
 * @param {Reading} reading of that content
 * @param {string} [alphabet]
 */
export function correctedTexts({ corrections, strokes }, reading, alphabet) {
  const symbols = symbolsOf(reading);
  /** @type {Map<SymbolReading, string>} */
  const texts = new Map();
  for (const { text, box, strokes: count, roman } of corrections) {
    const drift = DRIFT * Math.max(box[2], box[3]);
    const symbol = symbols.find((each) => each.box.every((side, at) => Math.abs(side - box[at]) <= drift));
    const isSameInk = symbol && strokesOfSymbol(strokes, symbol, symbols).length === count;
    if (isSameInk && roman === (alphabet === "roman")) texts.set(symbol, text);
  }
  return texts;
}

/** @type {WeakMap<Content, string>} */
const saved = new WeakMap();

/** @param {Content} content */
export function contentToState(content) {
  const state = saved.get(content) ?? JSON.stringify({ version: VERSION, ...content });
  saved.set(content, state);
  return state;
}

/**
 * @param {string} state empty for a blank pad
 * @returns {Content}
 * @throws {TypeError} if it is damaged, or of a later version
 */
export function contentFromState(state) {
  if (state === "") return BLANK;
  const { version, strokes = [], typed = "", corrections = [], reviewed } = parsed(state) ?? {};
  if (version > VERSION) throw new TypeError(`state has version ${version}, which needs a later inkdigit`);
  const isCorrection = (/** @type {Correction} */ each) =>
    typeof each?.text === "string" &&
    Array.isArray(each.box) &&
    each.box.filter(Number.isFinite).length === 4;
  const isWhole = typeof typed === "string" && Array.isArray(corrections) && corrections.every(isCorrection);
  if (version !== VERSION || !isWhole) throw new TypeError("state must be text that a pad’s state gave");
  const ink = copyStrokes(strokes);
  return { strokes: ink, typed: ink.length ? "" : typed, corrections, reviewed: reviewed === true };
}

/** @param {string} json */
function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
