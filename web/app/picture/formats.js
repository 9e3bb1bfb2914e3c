/** Readings as text, CSV and JSON. */

/** @typedef {import("./album.js").Entry} Entry */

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
  const width = rows.reduce((most, row) => Math.max(most, row.length), 4);
  const header = [
    "file",
    "line",
    "status",
    ...Array.from({ length: width - 3 }, (_, at) => `number ${at + 1}`),
  ];
  const lines = [header, ...rows].map((row) => header.map((_, at) => cell(row[at] ?? "")).join(","));
  // Without the byte order mark, Excel takes the file for the system's old code page.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

/** @param {Entry} entry */
function rowsOf({ file, reading }) {
  if (!reading?.numbers.length) return [[file.name, "", reading ? "empty" : "error"]];
  /** @type {Map<number, string[]>} */
  const rows = new Map();
  for (const { line, status, text } of reading.numbers) {
    const row = rows.get(line) ?? [file.name, `${line + 1}`, "ok"];
    if (status !== "ok") row[2] = status;
    rows.set(line, [...row, text]);
  }
  return [...rows.values()];
}

/**
 * Spreadsheets drop the zeros of 007, round long numbers and run what looks like a formula, quoted or not.
 * @param {string} text
 */
function cell(text) {
  if (/^-?(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?$/.test(text)) return text;
  let safe = text;
  if (/^[-\d.,]+$/.test(text)) safe = `="${text}"`;
  else if (/^\s*[-+=@]|^[\t\r]/.test(text)) safe = `'${text}`;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
