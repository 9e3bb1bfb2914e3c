/** The open pages, kept on the device. docs/tables.md gives the format, which later releases must still open. */

import { storageName } from "../../runtime/store-names.js";
import { WorkShelf } from "../../runtime/store-work.js";
import { Page } from "./page.js";
import { forgetUnusedFiles, Source } from "./source.js";

/** @typedef {import("./page.js").Choices} Choices */
/** @typedef {{source: import("./source.js").FileRecord, number: number, count?: number, choices: Choices}} Kept */

/** @type {WorkShelf<Kept>} */
const pages = new WorkShelf("picture-page", 1);
/** Apart, because they are large and seldom change. @type {WorkShelf<import("./page.js").Result>} */
const results = new WorkShelf("picture-result", 1);
const otherTabs = new BroadcastChannel(storageName("picture"));

export async function loadPages() {
  const [kept, read] = await Promise.all([pages.load(), results.load()]);
  forgetUnusedFiles(async () => new Set([...(await pages.load()).values()].map(({ source }) => source.id)));
  /** @type {Map<string, Source>} */
  const sources = new Map();
  return [...kept].map(([id, record]) => {
    const source = sources.get(record.source.id) ?? new Source(record.source);
    sources.set(source.id, source);
    const page = new Page(source, record.number, record.count);
    page.choose(record.choices, read.get(id));
    return page;
  });
}

/**
 * @param {Page} page
 * @returns {Promise<boolean>} false if storage is full or denied
 */
export function keepPage({ id, source, number, count, choices }) {
  otherTabs.postMessage({ id, choices });
  return pages.keep(id, {
    source: source.record,
    number,
    count,
    choices,
  });
}

/**
 * A failure that is not the file's fault is not kept, so the next visit tries again.
 * @param {Page} page
 */
export async function keepResult({ id, result }) {
  return result && (result.found || result.error?.code === "input") ? results.keep(id, result) : true;
}

/** @param {Page} page */
export function forgetPage({ id }) {
  otherTabs.postMessage({ id });
  pages.forget(id);
  results.forget(id);
}

/**
 * Two tabs with one page open would otherwise write over each other's corrections.
 * @param {(id: string, choices: Choices | undefined) => void} onchange without choices, the page was removed
 */
export function watchOtherTabs(onchange) {
  otherTabs.onmessage = ({ data }) => onchange(data.id, data.choices);
}
