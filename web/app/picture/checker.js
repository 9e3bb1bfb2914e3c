/** The bar in which cells are checked: the editor, the tools, and where each leads next. */

import { announce, button, chooseAlternative, h, iconButton, setText, toast } from "../kit.js";
import { isSameBox } from "./boxes.js";
import { added, joined, partsOf, retyped, rowUnder, split, withSymbol } from "./corrections.js";
import { Editor } from "./editor.js";
import { previewOf } from "./previews.js";
import { blank, shifted } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

export class Checker {
  #album;
  #app;
  #card;
  editor = new Editor({
    accept: () => this.#accept(),
    close: () => this.#close(),
    input: () => this.#showTools(),
    move: (step) => this.#move(step),
    chooseSymbol: (symbol, anchor) => this.#chooseSymbol(symbol, anchor),
  });
  #tools = {
    claim: this.#tool("claim", () => this.#accept(this.editor.open?.cell.guess)),
    join: this.#tool("join", () => this.#join()),
    split: this.#tool("split", () => this.#split()),
    clear: this.#tool("notNumber", () => this.#accept("", true)),
    row: this.#tool("addRow", () => this.#addRow()),
    add: this.#tool("addNumber", () => this.#addNumber()),
  };
  #next = button("", () => this.#walk(), { look: "primary small next" });
  #undo = iconButton("undo", t("undo"), () => this.#album.undo());
  #redo = iconButton("redo", t("redo"), () => this.#album.history.redo());
  element = h(
    "section",
    { class: "checker", "aria-label": t("checking") },
    this.editor.element,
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
  }

  show() {
    const { page, cell, pages, history } = this.#album;
    const doubts = pages.reduce((sum, page) => sum + page.doubts, 0);
    setText(this.#next, t(doubts ? "nextDoubt" : "noDoubts", { count: doubts }));
    this.#next.disabled = !doubts;
    this.#undo.disabled = !this.#album.canUndo;
    this.#redo.disabled = !history.undone.length;
    this.editor.show(page, cell);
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
    this.editor.focus();
    if (start) this.editor.field.value = start;
    this.#showTools();
  }

  /** @param {Cell} cell */
  clear(cell) {
    this.select(this.#album.page, cell);
    if (cell.status !== "empty") this.#commit("");
  }

  keepDraft() {
    if (this.editor.open && this.editor.text !== this.editor.open.cell.text) this.#commit(this.editor.text);
  }

  #showTools() {
    const { row, table, column } = this.editor.place;
    const cell = this.editor.open?.cell;
    const { claim, join, split, clear, row: addRow, add } = this.#tools;
    claim.hidden = !cell?.guess;
    setText(claim, t("claim", { text: cell?.guess }));
    join.hidden = !(cell?.text && row[column + 1]?.text);
    split.hidden = column < 0 || this.editor.text.length < 2;
    clear.hidden = !cell?.text && !(table && cell?.status !== "empty");
    addRow.hidden = !table;
    add.hidden = !this.#album.page?.sheet;
  }

  /** Takes the text, then goes on to the next cell of the same kind: doubtful, or words to type. */
  #accept(text = this.editor.text, isDecided = text !== this.editor.open?.cell.text) {
    if (!this.editor.open) return;
    const { page, cell } = this.editor.open;
    const following = this.#nextWords();
    if (isDecided || cell.status === "unsure") this.#commit(text);
    if (cell.status === "unsure") this.#walk();
    else if (following) this.edit(following);
    else if (!page.cells.includes(this.#album.cell ?? cell)) this.#close();
    else this.#card.focusGrid();
  }

  /** @param {string} text */
  #commit(text) {
    if (!this.editor.open) return;
    const { cell, symbols } = this.editor.open;
    this.#correct(this.editor.place.column < 0 ? added(cell.box, text) : retyped(cell, text, symbols));
  }

  /** @param {import("./sheet.js").Correction} correction */
  #correct(correction) {
    this.editor.open = undefined;
    this.#album.correct(correction);
    this.show();
  }

  /** Headings run along the first row, and names down a column. */
  #nextWords() {
    const { row, table, column } = this.editor.place;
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
    this.editor.focus();
    announce(`${this.editor.where.textContent}: ${this.editor.field.value}`);
    const after = this.#album.nextDoubt()?.page;
    if (after && after !== next.page) previewOf(after);
  }

  #join() {
    this.keepDraft();
    const { row, column } = this.editor.place;
    this.#correct(joined(row.slice(column, column + 2)));
    this.editor.focus();
  }

  #split() {
    if (!this.editor.open) return;
    const { page, cell, symbols } = this.editor.open;
    const parts = partsOf(this.editor.text, this.editor.field.selectionStart ?? 0, symbols, page.rotation);
    const correction = split(cell, parts, page.rotation);
    this.#correct(correction);
    this.edit(page.cells.find(({ box }) => isSameBox(box, correction.cells[0].box)) ?? cell);
  }

  #addRow() {
    this.keepDraft();
    if (!this.editor.open) return;
    this.#correct(rowUnder(this.editor.open.cell));
    const { row, table } = this.editor.place;
    if (table) this.edit(table[table.indexOf(row) + 1][0]);
  }

  #addNumber() {
    const { page, cell } = this.editor.open ?? {};
    this.edit(page && cell ? blank(shifted(cell.box, [1.2, 0], page.rotation)) : this.#card.newCell());
  }

  /**
   * @param {SymbolReading} symbol
   * @param {Element} anchor
   */
  async #chooseSymbol(symbol, anchor) {
    const open = this.editor.open;
    const options = this.#app.readOptions;
    const text = await chooseAlternative(anchor, symbol, { ...options, removable: true });
    if (text === null || !open || open !== this.editor.open) return;
    this.#correct(withSymbol(open.cell, open.symbols, symbol, text));
    this.editor.focus();
    if (!text || text === symbol.text) return;
    const pixels = await open.page.inkIn(symbol.box).catch(() => null);
    if (pixels) this.#app.offerToLearn({ text, alphabet: options.alphabet, pixels });
  }

  /** @param {number[]} step */
  #move(step) {
    const { page, cell } = this.#album;
    const halves = step.map((direction) => direction / 2);
    if (page && cell) this.#album.select(page, blank(shifted(cell.box, halves, page.rotation)));
  }

  #close() {
    this.#card.focusGrid();
    this.#album.select(this.#album.page);
  }

  /** @type {(key: string, act: () => void) => HTMLButtonElement} */
  #tool(key, act) {
    return button(t(key), act, { look: "small" });
  }
}
