/** A page's cells as grids, which the arrow keys move through as in a spreadsheet. */

import { h } from "../kit.js";
import { ARROWS } from "./cropper.js";
import { rowsOf } from "./sheet.js";
import { t } from "./strings.js";

/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./sheet.js").Sheet} Sheet */

export class Grid {
  element = h("div", {
    class: "transcript",
    onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
  });
  /** @type {Sheet | undefined} */
  #sheet;
  /** @type {Map<Cell, HTMLElement>} */
  #shown = new Map();
  /** @type {HTMLElement | undefined} */
  #marked;
  #actions;

  /**
   * @param {object} actions
   * @param {(cell: Cell) => void} actions.select
   * @param {(cell: Cell, start?: string) => void} actions.edit
   * @param {(cell: Cell) => void} actions.clear
   */
  constructor(actions) {
    this.#actions = actions;
  }

  /**
   * @param {Sheet} sheet
   * @param {Cell | undefined} selected
   */
  show(sheet, selected) {
    const hadFocus = this.element.contains(document.activeElement);
    const before = this.#marked;
    if (sheet !== this.#sheet) this.#build(sheet);
    if (before) Object.assign(before, { tabIndex: -1, ariaSelected: null });
    const shown = selected && this.#shown.get(selected);
    this.#marked = shown ?? this.#shown.values().next().value;
    if (this.#marked) Object.assign(this.#marked, { tabIndex: 0, ariaSelected: shown ? "true" : null });
    if (shown && shown !== before) reveal(shown, this.element);
    if (hadFocus) this.focus();
  }

  focus() {
    this.#marked?.focus({ preventScroll: true });
    return Boolean(this.#marked?.isConnected);
  }

  /** @param {Sheet} sheet */
  #build(sheet) {
    const { tables, lines, words } = sheet;
    this.#sheet = sheet;
    this.#shown.clear();
    const blocks = [
      ...tables.map((rows, index) => ({ rows, kind: "table", title: t("table", { number: index + 1 }) })),
      { rows: lines, kind: "lines", title: t(tables.length ? "otherNumbers" : "numbers") },
      { rows: [words], kind: "words", title: t("takenForWords") },
    ].filter(({ rows }) => rows[0]?.length);
    const hasTitles = blocks.filter(({ kind }) => kind !== "words").length > 1;
    const { scrollLeft, scrollTop } = this.element;
    this.element.replaceChildren(
      ...blocks.flatMap(({ rows, kind, title }) => {
        const cells = rows.map((row) =>
          h(
            "tr",
            null,
            row.map((cell) => this.#cell(cell, kind)),
          ),
        );
        const style = { "--columns": Math.max(...rows.map((row) => row.length)) };
        const grid = h(
          "table",
          { class: kind, role: "grid", "aria-label": title, style },
          h("tbody", null, cells),
        );
        return hasTitles || kind === "words" ? [h("h3", null, title), grid] : [grid];
      }),
    );
    this.element.scrollTo(scrollLeft, scrollTop);
  }

  /**
   * @param {Cell} cell
   * @param {string} kind of its block
   */
  #cell(cell, kind) {
    const { status, text, guess, holds } = cell;
    const shown = kind === "words" ? guess : text;
    const state = holds === undefined ? status : `${holds}`;
    const element = h(
      "td",
      {
        class: `${status}${/\p{L}/u.test(text) ? " named" : ""}`,
        tabindex: -1,
        "aria-label": state !== "ok" && t(`cell.${state}`, { text: shown }),
        "data-holds": holds === undefined ? null : state,
        onclick: () => this.#actions.edit(cell),
      },
      shown,
    );
    this.#shown.set(cell, element);
    return element;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const [cell] = [...this.#shown].find(([, element]) => element === target) ?? [];
    if (!cell || !this.#sheet || ctrlKey || metaKey || altKey) return;
    if (ARROWS[key]) {
      const next = neighbour(rowsOf(this.#sheet), cell, ARROWS[key]);
      this.#actions.select(next);
      this.#shown.get(next)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (key === "Delete" || key === "Backspace") this.#actions.clear(cell);
    else if (["Enter", "F2", " "].includes(key)) this.#actions.edit(cell);
    else if ([...key].length === 1) this.#actions.edit(cell, key);
    else return;
    event.preventDefault();
  }
}

/** @type {(rows: Cell[][], cell: Cell, step: number[]) => Cell} */
function neighbour(rows, cell, [across, down]) {
  const line = rows.findIndex((row) => row.includes(cell));
  const row = rows[line + down] ?? rows[line];
  return row[Math.min(rows[line].indexOf(cell) + across, row.length - 1)] ?? cell;
}

/**
 * Scrolls only this container, and only as far as is needed: `scrollIntoView` would move the whole page.
 * @param {Element} element
 * @param {Element} container
 */
export function reveal(element, container) {
  const [inner, outer] = [element.getBoundingClientRect(), container.getBoundingClientRect()];
  const right = outer.left + container.clientWidth;
  const bottom = outer.top + container.clientHeight;
  container.scrollBy(
    Math.min(inner.left - outer.left, 0) || Math.max(inner.right - right, 0),
    Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - bottom, 0),
  );
}
