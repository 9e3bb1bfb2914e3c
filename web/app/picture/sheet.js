/** A page's cells, and corrections to them. These go by place, so that they outlast a new crop or model. */

import { centreOf, isSameBox, nearest, overlapAlong, turned } from "./boxes.js";

/** @typedef {import("../../inkdigit.js").Box} Box */

/**
 * As in inkdigit/sheets/sheet.py.
 * @typedef {object} Cell
 * @property {"ok" | "unsure" | "empty" | "words"} status
 * @property {string} text
 * @property {Box} box
 * @property {number[]} numbers
 * @property {string} [guess]
 * @property {boolean} [holds]
 * @property {boolean} [typed]
 * @property {import("../../inkdigit.js").SymbolReading[]} [symbols]
 *
 * @typedef {{tables: Cell[][][], lines: Cell[][], words: Cell[]}} Sheet
 */

/**
 * "replace" puts `cells` where `box` is, in place of the text `was`. "add" takes nothing away.
 * "row" adds a blank row to a table, under the cell at `box`.
 * @typedef {{kind: "replace" | "add" | "row", box: Box, cells: Cell[], was: string}} Correction
 */

/** @param {Sheet} sheet */
export function rowsOf({ tables, lines, words }) {
  return [...tables.flat(), ...lines, words].filter((row) => row.length);
}

/**
 * @param {Sheet} sheet
 * @param {Cell} cell
 */
export function placeOf(sheet, cell) {
  const row = rowsOf(sheet).find((row) => row.includes(cell)) ?? [];
  return { row, table: sheet.tables.find((table) => table.includes(row)), column: row.indexOf(cell) };
}

/**
 * @param {Box} box
 * @returns {Cell}
 */
export function blank(box) {
  return { status: "empty", text: "", box, numbers: [] };
}

/**
 * @param {Sheet} read which is left as it is
 * @param {Correction[]} corrections
 * @param {number} rotation
 * @returns {Sheet}
 */
export function corrected({ tables, lines, words }, corrections, rotation) {
  const copy = (/** @type {Cell[][]} */ rows) => rows.map((row) => [...row]);
  const sheet = { tables: tables.map(copy), lines: copy(lines), words: [...words] };
  for (const correction of corrections) {
    apply(sheet, correction, rotation);
    sheet.lines = sheet.lines.filter((line) => line.length);
  }
  return sheet;
}

/** @type {(sheet: Sheet, correction: Correction, rotation: number) => void} */
function apply(sheet, { kind, box, cells, was }, rotation) {
  const covered = kind === "add" ? [] : cellsAt(sheet, box);
  const { row, table, column } = placeOf(sheet, covered[0]);
  if (kind === "row") {
    const lower = (/** @type {Cell} */ cell) => blank(shifted(cell.box, [0, 0.9], rotation));
    return void table?.splice(table.indexOf(row) + 1, 0, row.map(lower));
  }

  // A later reading may have joined the corrected number to another, which nobody has looked at.
  const longest = Math.max(was.length, textOf(cells).length);
  const hidesInk = textOf(covered).length > longest && !isSameBox(covered[0].box, box);
  const placed = cells.map((cell) =>
    hidesInk ? { ...cell, status: /** @type {const} */ ("unsure") } : { ...cell },
  );
  if (table) return putInTable(table, row, covered, placed, rotation);

  const isLine = row !== sheet.words && covered.length > 0;
  const kept = placed.filter((cell) => cell.status !== "empty");
  for (const cell of covered) row.splice(row.indexOf(cell), 1);
  if (isLine) row.splice(column, 0, ...kept);
  else for (const cell of kept) putInLines(sheet.lines, cell, rotation);
  // What was struck off stays in sight, so that it can be claimed again.
  if (kept.length) return;
  for (const { box, text, guess } of covered)
    sheet.words.push({ ...blank(box), status: "words", guess: text || guess });
}

/**
 * The cell that has just this box or, failing that, those of one row that it mostly covers.
 * @param {Sheet} sheet
 * @param {Box} box
 */
function cellsAt(sheet, box) {
  const isCovered = (/** @type {Cell} */ cell) =>
    overlapAlong(cell.box, box, 0) * overlapAlong(cell.box, box, 1) > 0.5;
  const cells = rowsOf(sheet).flat();
  const same = cells.find((cell) => isSameBox(cell.box, box));
  if (same) return [same];
  const best = nearest(cells.filter(isCovered), box);
  return best ? placeOf(sheet, best).row.filter(isCovered) : [];
}

/**
 * No other number leaves its column: fewer cells leave blanks, and more use up blanks or else get a new column.
 * @type {(table: Cell[][], row: Cell[], covered: Cell[], cells: Cell[], rotation: number) => void}
 */
function putInTable(table, row, covered, cells, rotation) {
  let start = row.indexOf(covered[0]);
  let end = start + covered.length;
  while (end - start < cells.length && row[end]?.status === "empty") end += 1;
  while (end - start < cells.length && row[start - 1]?.status === "empty") start -= 1;
  const added = Math.max(cells.length - (end - start), 0);
  for (const other of table.filter((other) => other !== row)) {
    const beside = (/** @type {number} */ index) =>
      shifted(other[end - 1].box, [0.1 * (index + 1), 0], rotation);
    other.splice(end, 0, ...Array.from({ length: added }, (_, index) => blank(beside(index))));
  }
  row.splice(start, end - start, ...cells, ...covered.slice(cells.length).map(({ box }) => blank(box)));
}

/** @type {(lines: Cell[][], cell: Cell, rotation: number) => void} */
function putInLines(lines, cell, rotation) {
  const upright = (/** @type {Cell} */ { box }) => turned(box, rotation);
  /** @type {(other: Cell, axis: number) => boolean} */
  const isBefore = (other, axis) => centreOf(upright(other))[axis] < centreOf(upright(cell))[axis];
  const level = lines.flat().filter((other) => overlapAlong(upright(other), upright(cell), 1) > 0.5);
  const neighbour = nearest(level, cell.box);
  const line = neighbour && lines.find((line) => line.includes(neighbour));
  if (line) line.splice(line.filter((other) => isBefore(other, 0)).length, 0, cell);
  else lines.splice(lines.filter(([first]) => first && isBefore(first, 1)).length, 0, [cell]);
}

/**
 * A box moved right and down the upright page, by shares of its own size.
 * @type {(box: Box, shares: number[], rotation: number) => Box}
 */
export function shifted(box, [across, down], rotation) {
  const [x, y, width, height] = turned(box, rotation);
  return turned([x + across * width, y + down * height, width, height], -rotation);
}

/** @param {Cell[]} cells */
export function textOf(cells) {
  return cells.map((cell) => cell.text).join("");
}
