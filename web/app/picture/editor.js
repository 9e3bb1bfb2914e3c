/** One cell's ink, enlarged, beside a field for its text. */

import { button, h, iconButton, setText } from "../kit.js";
import { isSameBox } from "./boxes.js";
import { spelling, tidied } from "./corrections.js";
import { ARROWS } from "./cropper.js";
import { createLoupe } from "./loupe.js";
import { placeOf } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

/**
 * @typedef {object} Actions
 * @property {() => void} accept
 * @property {() => void} close
 * @property {() => void} input
 * @property {(step: number[]) => void} move a number that is yet to be added
 * @property {(symbol: SymbolReading, anchor: Element) => void} chooseSymbol
 */

const LONGEST_TEXT = 250;
/** Safari reports the Enter that ends an input method's composition by this code alone. */
const COMPOSING = 229;

export class Editor {
  /** What the field belongs to. @type {{page: Page, cell: Cell, symbols: SymbolReading[]} | undefined} */
  open;
  where = h("label", { for: "cell-text" });
  field = h("input", {
    id: "cell-text",
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "next",
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    oninput: () => this.#actions.input(),
  });
  #keys = button("", () => this.#useLetters(this.field.inputMode !== "text"), {
    look: "quiet keys",
    title: t("otherKeys"),
  });
  #actions;
  #loupe;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#loupe = createLoupe(actions.chooseSymbol);
    this.element = h(
      "div",
      { class: "editor", hidden: true },
      h("div", { class: "where" }, this.where, iconButton("close", t("closeCell"), actions.close)),
      h("div", { class: "typing" }, this.field, this.#keys, iconButton("check", t("accept"), actions.accept)),
      this.#loupe.element,
    );
  }

  get hasDraft() {
    return this.open !== undefined && this.field.value !== this.open.cell.text;
  }

  get text() {
    return this.hasDraft ? tidied(this.field.value) : this.field.value;
  }

  /** The column of a number that is yet to be added is -1. */
  get place() {
    const { page, cell } = this.open ?? {};
    return page?.sheet && cell ? placeOf(page.sheet, cell) : { row: [], table: undefined, column: -1 };
  }

  /**
   * @param {Page | undefined} page
   * @param {Cell | undefined} cell
   */
  show(page, cell) {
    const before = this.open;
    this.element.hidden = !cell;
    if (cell === before?.cell) return;
    this.open = page && cell && { page, cell, symbols: page.symbolsOf(cell) };
    if (!page || !cell || !this.open) return;
    // Cells are made afresh whenever their page changes, which must not cost what is being typed.
    if (before?.page !== page || before.cell.text !== cell.text || !isSameBox(before.cell.box, cell.box)) {
      this.field.value = cell.text;
      if (document.activeElement === this.field) this.field.select();
    }
    const { symbols } = this.open;
    this.#loupe.show(page, cell, spelling(symbols) === cell.text ? symbols : []);
    this.#useLetters(cell.status === "words" || /[^\d.,]/.test(cell.text));
    const { row, table, column } = this.place;
    const line = (table ?? page.sheet?.lines ?? []).indexOf(row) + 1;
    const kind = column < 0 ? "new" : table ? "table" : line ? "line" : "word";
    setText(this.where, t(`where.${kind}`, { row: line, column: column + 1 }));
    this.element.classList.toggle("unsure", cell.status === "unsure");
  }

  focus() {
    this.field.focus({ preventScroll: true });
    this.field.select();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, repeat, isComposing, keyCode } = event;
    if (isComposing || keyCode === COMPOSING) return;
    if (key === "Escape") this.#actions.close();
    // A key held down would accept cells that nobody has seen.
    else if (key === "Enter") repeat || this.#actions.accept();
    else if (ARROWS[key] && this.place.column < 0 && !this.hasDraft) this.#actions.move(ARROWS[key]);
    else return;
    event.preventDefault();
  }

  /** @param {boolean} useLetters a phone's keypad for numbers has no letters, and may have no minus */
  #useLetters(useLetters) {
    this.field.inputMode = useLetters ? "text" : "decimal";
    this.#keys.textContent = useLetters ? "123" : "abc";
    if (document.activeElement === this.#keys) this.field.focus();
  }
}
