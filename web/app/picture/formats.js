/** Readings as text, CSV and JSON. */

import { linesOf } from "./transcript.js";

/** @typedef {import("./entry.js").Entry} Entry */

const COLUMNS = ["file", "line", "status"];
/** A number that a spreadsheet shows as it was written. */
const UNALTERED = /^-?(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?$/;
const NUMERIC = /^[-\d.,]+$/;
const FORMULA = /^\s*[-+=@]|^[\t\r]/;

/** @param {Entry[]} entries */
export function asText(entries) {
  return entries.flatMap((entry) => entry.reading?.text || []).join("\n\n");
}

/**
 * The records of `inkdigit read --json`, in one list.
 * @param {Entry[]} entries
 */
export function asJson(entries) {
  const records = entries.map(({ file, reading, error }) => ({
    file: file.name,
    ...(reading ?? { error: error?.message }),
  }));
  return `${JSON.stringify(records, null, 1)}\n`;
}

/**
 * A row for each line of writing, and a column for each number on it.
 * @param {Entry[]} entries
 */
export function asCsv(entries) {
  const rows = entries.flatMap(rowsOf);
  const most = rows.reduce((most, row) => Math.max(most, row.length - COLUMNS.length), 1);
  const header = [...COLUMNS, ...Array.from({ length: most }, (_, at) => `number ${at + 1}`)];
  const lines = [header, ...rows].map((row) => header.map((_, at) => cell(row[at] ?? "")).join(","));
  // Without the byte order mark, Excel takes the file for the system's old code page.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

/** @param {Entry} entry */
function rowsOf({ file, reading }) {
  if (!reading?.numbers.length) return [[file.name, "", reading ? "empty" : "error"]];
  return linesOf(reading.numbers).map((line) => {
    const status = line.every((number) => number.status === "ok") ? "ok" : "unsure";
    return [file.name, `${line[0].line + 1}`, status, ...line.map((number) => number.text)];
  });
}

/**
 * Spreadsheets drop the zeros of 007, round long numbers and run what looks like a formula, quoted or not.
 * @param {string} text
 */
function cell(text) {
  if (UNALTERED.test(text)) return text;
  let safe = text;
  if (NUMERIC.test(text)) safe = `="${text}"`;
  else if (FORMULA.test(text)) safe = `'${text}`;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
