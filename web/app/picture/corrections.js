/** What a person can do to a cell, as corrections. */

import { partOf, turned, union } from "./boxes.js";
import { blank, textOf } from "./sheet.js";

/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./sheet.js").Correction} Correction */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

/**
 * @param {import("../../inkdigit.js").Box} box
 * @param {string} text
 * @param {boolean} isSure
 * @returns {Cell}
 */
function typedCell(box, text, isSure) {
  return { ...blank(box), text, status: !text ? "empty" : isSure ? "ok" : "unsure", typed: true };
}

/** @type {(old: Cell[], cells: Cell[]) => Correction} */
function replacing(old, cells) {
  return { kind: "replace", box: old.map((cell) => cell.box).reduce(union), cells, was: textOf(old) };
}

/**
 * Input methods give full-width digits and marks.
 * @param {string} text
 */
export function tidied(text) {
  const narrow = text.replace(/[\uff01-\uff5e]/g, (character) => character.normalize("NFKC"));
  return narrow
    .replaceAll("−", "-")
    .replace(/。(?=\d)/g, ".")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * The cell is certainly `text`, be that what was read or not.
 * @param {Cell} cell
 * @param {string} text
 * @param {SymbolReading[]} symbols the cell's own, which are kept if they spell the text
 */
export function retyped(cell, text, symbols) {
  const sure = spelling(symbols) === text ? symbols.map((symbol) => decided(symbol, symbol.text)) : [];
  return replacing([cell], [{ ...typedCell(cell.box, text, true), symbols: sure }]);
}

/**
 * One symbol is certainly `text`, or no symbol if that is empty. A doubtful cell has still to be accepted.
 * @type {(cell: Cell, symbols: SymbolReading[], chosen: SymbolReading, text: string) => Correction}
 */
export function withSymbol(cell, symbols, chosen, text) {
  const after = symbols
    .map((each) => (each === chosen ? decided(each, text) : each))
    .filter((each) => each.text);
  const isSure = cell.status === "ok";
  return replacing([cell], [{ ...typedCell(cell.box, spelling(after), isSure), symbols: after }]);
}

/** @type {(box: import("../../inkdigit.js").Box, text: string) => Correction} */
export function added(box, text) {
  return { kind: "add", box, cells: [typedCell(box, text, true)], was: "" };
}

/** @type {(cell: Cell) => Correction} */
export function rowUnder({ box }) {
  return { kind: "row", box, cells: [], was: "" };
}

/** @param {Cell[]} pair */
export function joined(pair) {
  const isSure = pair.every((cell) => cell.status !== "unsure");
  return replacing(pair, [typedCell(union(pair[0].box, pair[1].box), textOf(pair), isSure)]);
}

/**
 * @param {Cell} cell
 * @param {string[]} parts
 * @param {number} rotation
 */
export function split(cell, parts, rotation) {
  const whole = parts.join("");
  const isSure = cell.status === "ok" || whole !== cell.text.replaceAll(" ", "");
  const cells = parts.map((text, index) => {
    const before = parts.slice(0, index).join("").length;
    const box = partOf([before / whole.length, 0, text.length / whole.length, 1], turned(cell.box, rotation));
    return typedCell(turned(box, -rotation), text, isSure);
  });
  return replacing([cell], cells);
}

/**
 * Where to split: at the text's spaces, else at the caret, else at the widest gap in the ink.
 * @type {(text: string, caret: number, symbols: SymbolReading[], rotation: number) => string[]}
 */
export function partsOf(text, caret, symbols, rotation) {
  if (text.includes(" ")) return text.split(" ");
  const boxes = spelling(symbols) === text ? symbols.map(({ box }) => turned(box, rotation)) : [];
  const gaps = boxes.slice(1).map(([left], index) => left - boxes[index][0] - boxes[index][2]);
  const widest = spelling(symbols.slice(0, gaps.indexOf(Math.max(...gaps)) + 1)).length;
  const at = caret > 0 && caret < text.length ? caret : widest || Math.ceil(text.length / 2);
  return [text.slice(0, at), text.slice(at)].filter(Boolean);
}

/** @param {SymbolReading[]} symbols */
export function spelling(symbols) {
  return symbols.map((symbol) => symbol.text).join("");
}

/** @type {(symbol: SymbolReading, text: string) => SymbolReading} */
function decided(symbol, text) {
  const others = [symbol, ...symbol.alternatives].filter((guess) => guess.text !== text);
  const alternatives = others.map((guess) => ({ text: guess.text, confidence: 0 }));
  return { ...symbol, status: "ok", text, confidence: 1, alternatives };
}
