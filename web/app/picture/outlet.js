/** The ways out. Python writes them, as it does for the command line. */

import { languageOf } from "../../element/i18n.js";
import { call } from "../../runtime/client.js";
import { button, copyText, describeError, download, h, preferences, segmented, toast } from "../kit.js";
import { t } from "./strings.js";
import { describeFailure } from "./summary.js";

/** @typedef {import("./page.js").Page} Page */

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** @returns {string} */
function decimalMark() {
  return preferences.get("picture.decimal") ?? ((0.5).toLocaleString().includes(",") ? "," : ".");
}

/**
 * @param {import("./album.js").Album} album
 * @param {() => void} prepare
 * @param {() => void} removeAll
 */
export function createOutlet(album, prepare, removeAll) {
  /** @type {(key: string, send: (pages: Page[]) => Promise<unknown>, look?: string) => HTMLElement} */
  const wayOut = (key, send) => {
    const onclick = async () => {
      if (way.ariaBusy === "true") return;
      prepare();
      way.ariaBusy = "true";
      await sending(album.pages, send);
      way.ariaBusy = null;
    };
    const way = button(t(key), onclick, { look: "small", icon: key === "copyAll" ? "copy" : "download" });
    return way;
  };
  const marks = [".", ","].map((value) => ({ value, label: `3${value}5` }));
  const decimal = segmented(t("decimal"), marks, decimalMark(), (mark) =>
    preferences.set("picture.decimal", mark),
  );
  decimal.title = t("decimal");
  return h(
    "div",
    { class: "outlet row" },
    wayOut("saveXlsx", async (pages) =>
      download("numbers.xlsx", fromBase64(await stacked("xlsx", pages)), XLSX),
    ),
    wayOut("saveCsv", async (pages) => download("numbers.csv", await stacked("csv", pages), "text/csv")),
    wayOut("copyAll", (pages) => copyLater(stacked("tabs", pages))),
    wayOut("saveJson", async (pages) => download("numbers.json", await asJson(pages), "application/json")),
    decimal,
    button(t("removeAll"), removeAll, { look: "small quiet" }),
  );
}

/** @param {Page} page */
export function copyPage(page) {
  return sending([page], () =>
    copyLater(call("sheets.cells", { sheet: page.sheet, decimal: decimalMark() })),
  );
}

/**
 * Says afterwards what cannot be trusted yet.
 * @param {Page[]} pages
 * @param {(pages: Page[]) => Promise<unknown>} send
 */
async function sending(pages, send) {
  const doubts = pages.reduce((sum, page) => sum + page.doubts, 0);
  const unread = pages.filter((page) => !page.sheet).length;
  try {
    await send(pages);
  } catch (error) {
    return toast(describeError(/** @type {Error} */ (error)), { tone: "error" });
  }
  const warnings = [doubts && t("unchecked", { count: doubts }), unread && t("unread", { count: unread })];
  if (doubts || unread) toast(warnings.filter(Boolean).join(" "));
}

/** @param {Page} page */
function originOf({ source, number, count, result, sheet }) {
  const origin = { file: source.name, page: count && number };
  if (sheet) return origin;
  return { ...origin, error: result?.error ? describeFailure(result.error) : t("notYet") };
}

/**
 * @param {"xlsx" | "csv" | "tabs"} format
 * @param {Page[]} pages
 * @returns {Promise<string>}
 */
async function stacked(format, pages) {
  await Promise.all(pages.map((page) => page.judged));
  /** @param {import("./sheet.js").Cell[][]} rows */
  const bare = (rows) =>
    rows.map((row) => row.map(({ status, text, typed, holds }) => ({ status, text, typed, holds })));
  const sheets = pages.map((page) => ({
    ...originOf(page),
    tables: page.sheet?.tables.map(bare),
    lines: bare(page.sheet?.lines ?? []),
  }));
  const language = languageOf(document.documentElement);
  return call(`sheets.${format}`, { pages: sheets, decimal: decimalMark(), language });
}

/**
 * The records of `inkdigit read --json`, in one list.
 * @param {Page[]} pages
 */
async function asJson(pages) {
  const records = [];
  for (const page of pages) {
    await page.judged;
    const { reading, sheet, result, choices } = page;
    const origin = originOf(page);
    const params = { reading, sheet, alphabet: result?.options.alphabet };
    const found = sheet && choices.corrections.length ? await call("sheets.corrected", params) : reading;
    records.push(JSON.stringify({ ...origin, ...found }));
  }
  return `[\n${records.join(",\n")}\n]\n`;
}

/**
 * Safari allows copying only within the tap itself, so it is handed the promise.
 * @param {Promise<string>} text
 */
async function copyLater(text) {
  try {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    blob.catch(() => {}); // It is reported below.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    return copyText(await text); // Plain HTTP has no such clipboard.
  }
  toast(t("copied"));
}

/** @param {string} text */
function fromBase64(text) {
  return new Blob([Uint8Array.from(atob(text), (character) => character.charCodeAt(0))]);
}
