/** The bar in which cells are checked: the ink enlarged, a field for its text, and the tools. */

import { announce, button, chooseAlternative, h, iconButton, setText, toast } from "../kit.js";
import { isSameBox } from "./boxes.js";
import {
  added,
  joined,
  partsOf,
  retyped,
  rowUnder,
  spelling,
  split,
  tidied,
  withSymbol,
} from "./corrections.js";
import { ARROWS } from "./cropper.js";
import { createLoupe } from "./loupe.js";
import { previewOf } from "./previews.js";
import { blank, placeOf, shifted } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

const LONGEST_TEXT = 250;
/** Safari reports the Enter that ends an input method's composition by this code alone. */
const COMPOSING = 229;

export class Checker {
  #album;
  #app;
  #card;
  /** What the field belongs to. @type {{page: Page, cell: Cell, symbols: SymbolReading[]} | undefined} */
  #open;
  #loupe = createLoupe((symbol, anchor) => this.#chooseSymbol(symbol, anchor));
  #where = h("label", { for: "cell-text" });
  #field = h("input", {
    id: "cell-text",
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "next",
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    oninput: () => this.#showTools(),
  });
  #keys = button("", () => this.#useLetters(this.#field.inputMode !== "text"), { look: "quiet keys" });
  #tools = {
    claim: this.#tool("claim", () => this.#accept(this.#open?.cell.guess)),
    join: this.#tool("join", () => this.#join()),
    split: this.#tool("split", () => this.#split()),
    clear: this.#tool("notNumber", () => this.#accept("", true)),
    row: this.#tool("addRow", () => this.#addRow()),
    add: this.#tool("addNumber", () => this.#addNumber()),
  };
  #next = button("", () => this.#walk(), { look: "primary small next" });
  #undo = iconButton("undo", t("undo"), () => this.#album.undo());
  #redo = iconButton("redo", t("redo"), () => this.#album.history.redo());
  #editor = h(
    "div",
    { class: "editor" },
    h(
      "div",
      { class: "where" },
      this.#where,
      iconButton("close", t("closeCell"), () => this.#close()),
    ),
    h(
      "div",
      { class: "typing" },
      this.#field,
      this.#keys,
      iconButton("check", t("accept"), () => this.#accept()),
    ),
    this.#loupe.element,
  );
  element = h(
    "section",
    { class: "checker", "aria-label": t("checking") },
    this.#editor,
    h(
      "div",
      { class: "actions" },
      this.#next,
      this.#undo,
      this.#redo,
      h("div", null, Object.values(this.#tools)),
    ),
  );

  /**
   * @param {import("./album.js").Album} album
   * @param {import("../app.js").App} app
   * @param {{focusGrid: () => void, newCell: () => Cell}} card
   */
  constructor(album, app, card) {
    this.#album = album;
    this.#app = app;
    this.#card = card;
    for (const tool of [this.#next, this.#undo, this.#redo]) tool.dataset.repeats = "";
    this.#keys.ariaLabel = t("otherKeys");
  }

  show() {
    const { page, cell, pages, history } = this.#album;
    const doubts = pages.reduce((sum, page) => sum + page.doubts, 0);
    setText(this.#next, t(doubts ? "nextDoubt" : "noDoubts", { count: doubts }));
    this.#next.disabled = !doubts;
    this.#undo.disabled = !this.#album.canUndo;
    this.#redo.disabled = !history.undone.length;
    if (cell !== this.#open?.cell) this.#load(page, cell);
    this.#showTools();
  }

  /**
   * Goes to a cell. As in a spreadsheet, what was typed in the last one stays there.
   * @param {Page | undefined} page
   * @param {Cell} [cell]
   */
  select(page, cell) {
    const isElsewhere = cell && !page?.cells.includes(cell);
    this.keepDraft();
    const same = cell && page?.cells.find(({ box }) => isSameBox(box, cell.box));
    this.#album.select(page, isElsewhere ? cell : same);
    this.show();
  }

  /**
   * @param {Cell} cell
   * @param {string} [start] the key that was typed on it
   */
  edit(cell, start) {
    this.select(this.#album.page, cell);
    this.#focus();
    if (start) this.#field.value = start;
    this.#showTools();
  }

  /** @param {Cell} cell */
  clear(cell) {
    this.select(this.#album.page, cell);
    if (cell.status !== "empty") this.#commit("");
  }

  keepDraft() {
    if (this.#open && this.#text !== this.#open.cell.text) this.#commit(this.#text);
  }

  get hasDraft() {
    return this.#open !== undefined && this.#field.value !== this.#open.cell.text;
  }

  get #text() {
    return this.hasDraft ? tidied(this.#field.value) : this.#field.value;
  }

  get #place() {
    const { page, cell } = this.#open ?? {};
    return page?.sheet && cell ? placeOf(page.sheet, cell) : { row: [], table: undefined, column: -1 };
  }

  /**
   * @param {Page | undefined} page
   * @param {Cell | undefined} cell
   */
  #load(page, cell) {
    const before = this.#open;
    this.#open = page && cell && { page, cell, symbols: page.symbolsOf(cell) };
    if (!page || !cell || !this.#open) return;
    const isSame =
      before?.page === page && before.cell.text === cell.text && isSameBox(before.cell.box, cell.box);
    if (!isSame) this.#field.value = cell.text;
    if (!isSame && document.activeElement === this.#field) this.#field.select();
    const { symbols } = this.#open;
    this.#loupe.show(page, cell, spelling(symbols) === cell.text ? symbols : []);
    this.#useLetters(cell.status === "words" || /[^\d.,]/.test(cell.text));
    const { row, table, column } = this.#place;
    const line = (table ?? page.sheet?.lines ?? []).indexOf(row) + 1;
    const kind = column < 0 ? "new" : table ? "table" : line ? "line" : "word";
    setText(this.#where, t(`where.${kind}`, { row: line, column: column + 1 }));
    this.#editor.className = `editor ${cell.status}`;
  }

  #showTools() {
    const { row, table, column } = this.#place;
    const cell = this.#open?.cell;
    const { claim, join, split, clear, row: addRow, add } = this.#tools;
    this.#editor.hidden = !cell;
    claim.hidden = !cell?.guess;
    setText(claim, t("claim", { text: cell?.guess }));
    join.hidden = !(cell?.text && row[column + 1]?.text);
    split.hidden = column < 0 || this.#text.length < 2;
    clear.hidden = !cell?.text && !(table && cell?.status !== "empty");
    addRow.hidden = !table;
    add.hidden = !this.#album.page?.sheet;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, repeat, isComposing, keyCode } = event;
    if (!this.#open || isComposing || keyCode === COMPOSING) return;
    const { page, cell } = this.#open;
    if (key === "Escape") this.#close();
    // A key held down would accept cells that nobody has seen.
    else if (key === "Enter") repeat || this.#accept();
    else if (ARROWS[key] && this.#place.column < 0 && !this.hasDraft) {
      const step = ARROWS[key].map((direction) => direction / 2);
      this.#album.select(page, blank(shifted(cell.box, step, page.rotation)));
    } else return;
    event.preventDefault();
  }

  /** Takes the text, then goes on to the next cell of the same kind: doubtful, or words to type. */
  #accept(text = this.#text, isDecided = text !== this.#open?.cell.text) {
    if (!this.#open) return;
    const { page, cell } = this.#open;
    const following = this.#nextWords();
    if (isDecided || cell.status === "unsure") this.#commit(text);
    if (cell.status === "unsure") this.#walk();
    else if (following) this.edit(following);
    else if (!page.cells.includes(this.#album.cell ?? cell)) this.#close();
    else this.#card.focusGrid();
  }

  /** @param {string} text */
  #commit(text) {
    if (!this.#open) return;
    const { cell, symbols } = this.#open;
    this.#correct(this.#place.column < 0 ? added(cell.box, text) : retyped(cell, text, symbols));
  }

  /** @param {import("./sheet.js").Correction} correction */
  #correct(correction) {
    this.#open = undefined;
    this.#album.correct(correction);
    this.show();
  }

  /** Headings run along the first row, and names down a column. */
  #nextWords() {
    const { row, table, column } = this.#place;
    if (!table || row[column].status !== "words") return undefined;
    const below = table.slice(table.indexOf(row) + 1);
    const order =
      row === table[0] ? [...row.slice(column + 1), ...below.flat()] : below.map((row) => row[column]);
    return order.find((cell) => cell.status === "words");
  }

  #walk() {
    this.keepDraft();
    const next = this.#album.nextDoubt();
    if (!next) {
      toast(t(this.#album.pages.every((page) => page.result) ? "allChecked" : "checkedSoFar"));
      return this.#card.focusGrid();
    }
    this.select(next.page, next.cell);
    this.#focus();
    announce(`${this.#where.textContent}: ${this.#field.value}`);
    const after = this.#album.nextDoubt()?.page;
    if (after && after !== next.page) previewOf(after);
  }

  #join() {
    this.keepDraft();
    const { row, column } = this.#place;
    this.#correct(joined(row.slice(column, column + 2)));
    this.#focus();
  }

  #split() {
    if (!this.#open) return;
    const { page, cell, symbols } = this.#open;
    const parts = partsOf(this.#text, this.#field.selectionStart ?? 0, symbols, page.rotation);
    const correction = split(cell, parts, page.rotation);
    this.#correct(correction);
    this.edit(page.cells.find(({ box }) => isSameBox(box, correction.cells[0].box)) ?? cell);
  }

  #addRow() {
    this.keepDraft();
    if (!this.#open) return;
    this.#correct(rowUnder(this.#open.cell));
    const { row, table } = this.#place;
    if (table) this.edit(table[table.indexOf(row) + 1][0]);
  }

  #addNumber() {
    const { page, cell } = this.#open ?? {};
    this.edit(page && cell ? blank(shifted(cell.box, [1.2, 0], page.rotation)) : this.#card.newCell());
  }

  /**
   * @param {SymbolReading} symbol
   * @param {Element} anchor
   */
  async #chooseSymbol(symbol, anchor) {
    const open = this.#open;
    const options = this.#app.readOptions;
    const text = await chooseAlternative(anchor, symbol, { ...options, removable: true });
    if (text === null || !open || open !== this.#open) return;
    this.#correct(withSymbol(open.cell, open.symbols, symbol, text));
    this.#focus();
    if (!text || text === symbol.text) return;
    const pixels = await open.page.inkIn(symbol.box).catch(() => null);
    if (pixels) this.#app.offerToLearn({ text, alphabet: options.alphabet, pixels });
  }

  #close() {
    this.#card.focusGrid();
    this.#album.select(this.#album.page);
  }

  #focus() {
    this.#field.focus({ preventScroll: true });
    this.#field.select();
  }

  /** @param {boolean} useLetters a phone's keypad for numbers has no letters, and may have no minus */
  #useLetters(useLetters) {
    this.#field.inputMode = useLetters ? "text" : "decimal";
    this.#keys.textContent = useLetters ? "123" : "abc";
    if (document.activeElement === this.#keys) this.#field.focus();
  }

  /** @type {(key: string, act: () => void) => HTMLButtonElement} */
  #tool(key, act) {
    return button(t(key), act, { look: "small" });
  }
}
