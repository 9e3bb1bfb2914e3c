/** The pages that are open, read one after another. It outlives the view, which a new language rebuilds. */

import { countPages } from "../../runtime/documents.js";
import { newId } from "../../runtime/store.js";
import { preferences } from "../kit.js";
import { nearest } from "./boxes.js";
import { History } from "./history.js";
import { Page } from "./page.js";
import { dropPreviews, offerFrame } from "./previews.js";
import { Source } from "./source.js";
import { forgetPage, keepPage, keepResult, loadPages, watchOtherTabs } from "./storage.js";

/** @typedef {import("./page.js").Options} Options */
/** @typedef {import("./page.js").Choices} Choices */
/** @typedef {import("./sheet.js").Cell} Cell */

/**
 * Fires `change` when a page comes, goes or changes, and when the selection moves; `progress` while one is read;
 * `read`, with the page as its detail; and `unsaved` when storage fails.
 */
export class Album extends EventTarget {
  /** @type {Page[]} */
  pages = [];
  /** The page on show. @type {Page | undefined} */
  page;
  /** The cell being checked. One that is not among the page's is a number about to be added. @type {Cell | undefined} */
  cell;
  history = new History();
  /** Null while nobody is looking, when nothing is read. @type {Options | null} */
  #options = null;
  #isReading = false;
  #isChanging = false;

  restored = loadPages().then((pages) => {
    this.#insert(pages);
    this.select(pages.find(({ id }) => id === preferences.get("picture.page")) ?? pages[0]);
    watchOtherTabs((id, choices) => {
      const page = this.pages.find((page) => page.id === id);
      if (page && choices) page.choose(choices);
      else if (page) this.#takeOut([page]);
    });
  });

  /** @param {File[]} files */
  add(files) {
    const names = new Set(this.pages.map(({ source }) => source.name));
    const added = files.map((file) => {
      const source = new Source({ id: newId(), name: distinctName(file.name, names), size: file.size });
      const page = new Page(source, 1);
      this.#noting(keepPage(page));
      this.#noting(source.keep(file));
      return page;
    });
    this.#insert(added);
    this.select(added[0] ?? this.page);
  }

  /** @param {Page[]} pages */
  remove(pages) {
    /** @type {Promise<unknown>} */
    let forgotten;
    const unused = () => {
      const used = new Set(this.pages.map((page) => page.source));
      return [...new Set(pages.map((page) => page.source))].filter((source) => !used.has(source));
    };
    const redo = () => {
      this.#takeOut(pages);
      pages.forEach(forgetPage);
      forgotten = Promise.all(unused().map((source) => source.forget()));
    };
    const undo = () => {
      for (const source of unused()) this.#noting(forgotten.then(() => source.keep()));
      for (const page of pages) for (const keep of [keepPage, keepResult]) this.#noting(keep(page));
      this.#insert(pages);
      this.select(pages[0]);
    };
    return this.history.do({ undo, redo });
  }

  /** After all work has been cleared from the device. */
  clear() {
    const { pages } = this;
    this.history = new History();
    this.#takeOut(pages);
    pages.forEach(forgetPage);
  }

  /**
   * Changes what the user has decided about some pages, as one step that can be undone.
   * @param {Page[]} pages
   * @param {(page: Page) => Partial<Choices>} change
   */
  choose(pages, change) {
    this.history.do(this.#step(pages, change));
  }

  /** @param {import("./sheet.js").Correction} correction to the page on show */
  correct(correction) {
    if (this.page)
      this.choose([this.page], ({ choices }) => ({ corrections: [...choices.corrections, correction] }));
  }

  get canUndo() {
    return this.history.done.length > 0 || Boolean(this.page?.choices.corrections.length);
  }

  /** Past this visit's steps, it takes back the page's earlier corrections. */
  undo() {
    if (this.page && this.canUndo && !this.history.done.length) {
      const { undo, redo } = this.#step([this.page], ({ choices }) => ({
        corrections: choices.corrections.slice(0, -1),
      }));
      this.history.done.push({ undo: redo, redo: undo });
    }
    this.history.undo();
  }

  /**
   * @param {Page | undefined} page
   * @param {Cell} [cell]
   */
  select(page, cell) {
    if (page !== this.page) preferences.set("picture.page", page?.id);
    this.page = page;
    this.cell = cell;
    this.#changed();
  }

  /** The first doubtful cell after the selection, going round the whole stack. */
  nextDoubt() {
    const start = this.page ? this.pages.indexOf(this.page) : 0;
    const rest = this.page?.cells.slice(this.cell ? this.page.cells.indexOf(this.cell) + 1 : 0);
    const isDoubt = (/** @type {Cell} */ cell) => cell.status === "unsure";
    const near = rest?.find(isDoubt);
    if (near) return { page: this.pages[start], cell: near };
    const page = [...this.pages.slice(start + 1), ...this.pages.slice(0, start + 1)].find(
      (page) => page.doubts,
    );
    return page && { page, cell: page.cells.find(isDoubt) };
  }

  /**
   * Pages that were read with other options are read again.
   * @param {Options | null} options
   * @param {boolean} [isStale] whether the same options may now give another answer
   */
  readWith(options, isStale = false) {
    const isNew = (/** @type {Options | null | undefined} */ old) =>
      JSON.stringify(old) !== JSON.stringify(options);
    const wasReadingWith = this.#options;
    this.#options = null;
    for (const page of options ? this.pages : []) {
      const used = page.progress === null ? page.result?.options : wasReadingWith;
      if (used !== undefined && (isStale || isNew(used))) page.reset();
    }
    this.#options = options;
    this.#readWaiting();
  }

  /** @type {(pages: Page[], change: (page: Page) => Partial<Choices>) => import("./history.js").Step} */
  #step(pages, change) {
    const { page, cell } = this;
    /** @param {Choices[]} choices */
    const setting = (choices) => () => {
      if (page && this.pages.includes(page)) this.select(page, cell);
      for (const [index, each] of pages.entries()) {
        each.choose(choices[index]);
        if (this.pages.includes(each)) this.#noting(keepPage(each));
      }
    };
    const [before, after] = [
      pages.map((each) => each.choices),
      pages.map((each) => ({ ...each.choices, ...change(each) })),
    ];
    return { undo: setting(before), redo: setting(after) };
  }

  /** @param {Page[]} pages */
  #insert(pages) {
    for (const page of pages) {
      page.addEventListener("change", this.#follow);
      page.addEventListener("progress", this.#showProgress);
    }
    this.pages = [...this.pages, ...pages].sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#changed();
  }

  /** @param {Page[]} pages */
  #takeOut(pages) {
    const gone = new Set(pages);
    const place = this.page ? this.pages.indexOf(this.page) : 0;
    this.pages = this.pages.filter((page) => !gone.has(page));
    for (const page of pages) page.stop();
    dropPreviews(pages);
    if (this.page && gone.has(this.page)) this.select(this.pages[place] ?? this.pages.at(-1));
    this.#changed();
  }

  /** Cells are made afresh, so the selection goes to the one in the same place. */
  #follow = (/** @type {Event} */ { target }) => {
    if (target === this.page && this.cell) this.cell = nearest(this.page.cells, this.cell.box);
    this.#changed();
  };

  #showProgress = () => this.dispatchEvent(new Event("progress"));

  /** Once for all that happens together. */
  #changed() {
    if (this.#isChanging) return;
    this.#isChanging = true;
    queueMicrotask(() => {
      this.#isChanging = false;
      this.dispatchEvent(new Event("change"));
      this.#readWaiting();
    });
  }

  /** @param {Promise<boolean>} write */
  async #noting(write) {
    if (!(await write)) this.dispatchEvent(new Event("unsaved"));
  }

  async #readWaiting() {
    const page = [this.page, ...this.pages].find((page) => page && !page.result);
    if (this.#isReading || !page || !this.#options) return;
    this.#isReading = true;
    await page.read(
      this.#options,
      () => this.#open(page),
      (frame) => page === this.page && offerFrame(page, frame),
    );
    this.#isReading = false;
    if (page.result && this.pages.includes(page)) {
      this.#noting(keepResult(page));
      this.dispatchEvent(new CustomEvent("read", { detail: page }));
    }
    this.#readWaiting();
  }

  /**
   * The first page stands for its file until that has been opened, and the others are known.
   * @param {Page} first
   */
  async #open(first) {
    const file = await first.source.blob();
    if (first.count) return file;
    const count = await countPages(file);
    if (!this.pages.includes(first)) return file;
    const known = new Set(this.pages.map(({ id }) => id));
    const all = Array.from({ length: count }, (_, index) => new Page(first.source, index + 1, count));
    const others = all.filter(({ id }) => !known.has(id));
    first.count = count;
    // The first is written last: if the tab closes meanwhile, the next visit counts again.
    for (const page of [...others, first]) this.#noting(keepPage(page));
    this.#insert(others);
    return file;
  }
}

/**
 * Every pasted picture is called image.png.
 * @param {string} name
 * @param {Set<string>} taken to which the answer is added
 */
function distinctName(name, taken) {
  let distinct = name;
  for (let count = 2; taken.has(distinct); count++) distinct = name.replace(/(\.\w+)?$/, ` (${count})$1`);
  taken.add(distinct);
  return distinct;
}
