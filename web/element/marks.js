/** The box and label on each symbol, and which of them a tap means. */

import { h } from "./dom.js";
import { clamp, contains } from "./geometry.js";

/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {{symbol: SymbolReading, button: HTMLElement}} Mark */

const PADDING = { least: 4, most: 10, share: 0.06 };
const LABEL_ROOM = 26;
const LABEL_REACH = 7;
/** The band in which a tap is a decimal point, in shares of a symbol's height from its top. */
const POINT_BAND = { from: 0.62, to: 1.25, aside: 0.6 };

export class Marks {
  element = h("div", { class: "marks" });
  /** @type {Mark[]} */
  #marks = [];
  /** @type {{numbers?: unknown, view?: unknown}} */
  #shown = {};
  #onchoose;

  /** @param {(mark: Mark) => void} onchoose called for the keyboard; taps go through `at` */
  constructor(onchoose) {
    this.#onchoose = onchoose;
  }

  /**
   * @param {import("../inkdigit.js").NumberReading[]} numbers
   * @param {{scale: number, x: number, y: number}} view
   * @param {(key: string, params?: object) => string} t
   */
  show(numbers, view, t) {
    if (numbers === this.#shown.numbers && view === this.#shown.view) return;
    this.#shown = { numbers, view };
    const { scale, x, y } = view;
    const focused = this.#marks.findIndex(({ button }) => button.matches(":focus"));
    this.#marks = numbers.flatMap((number) =>
      number.symbols.map((symbol) => {
        const [left, top, width, height] = symbol.box.map((length) => length * scale);
        const [, numberTop, , numberHeight] = number.box.map((length) => length * scale);
        const padding = clamp(PADDING.share * numberHeight, PADDING.least, PADDING.most);
        const sure = symbol.status === "ok";
        const style = {
          left: `${left + x - padding}px`,
          top: `${top + y - padding}px`,
          width: `${width + 2 * padding}px`,
          height: `${height + 2 * padding}px`,
          // The labels of a number stand in one row, inside the pad.
          "--above": `${Math.min(top - numberTop, top + y - padding - LABEL_ROOM)}px`,
          "--below": `${numberTop + numberHeight - top - height}px`,
        };
        const button = h(
          "button",
          {
            type: "button",
            class: "mark",
            part: sure ? "box" : "box unsure-box",
            "data-status": symbol.status,
            "aria-label": t(sure ? "change" : "changeUnsure", symbol),
            "aria-haspopup": "dialog",
            style,
            onclick: (/** @type {MouseEvent} */ event) =>
              event.detail === 0 && this.#onchoose({ symbol, button }),
          },
          h("span", { part: "label" }, sure ? symbol.text : "?"),
        );
        return { symbol, button };
      }),
    );
    this.element.replaceChildren(...this.#marks.map(({ button }) => button));
    this.#marks[focused]?.button.focus();
  }

  /**
   * The mark that a tap asks about, or undefined if the tap is ink.
   * @param {{clientX: number, clientY: number}} tap
   * @param {{pointsAllowed: boolean, stillWriting: boolean}} context
   */
  at({ clientX, clientY }, { pointsAllowed, stillWriting }) {
    const point = [clientX, clientY];
    const marks = this.#marks.filter(({ button }) => button.offsetParent);
    if (pointsAllowed && marks.some(({ button }) => contains(pointBandOf(button), point))) return undefined;
    const labelOf = (/** @type {Mark} */ { button }) => /** @type {Element} */ (button.firstElementChild);
    const byLabel = nearest(marks, labelOf, point, LABEL_REACH);
    return byLabel ?? (stillWriting ? undefined : nearest(marks, ({ button }) => button, point, 0));
  }
}

/**
 * Of the marks whose part holds a point, the one in which it is most central.
 * @param {Mark[]} marks
 * @param {(mark: Mark) => Element} partOf
 * @param {number[]} point
 * @param {number} reach
 */
function nearest(marks, partOf, point, reach) {
  const hits = marks.flatMap((mark) => {
    const { x, y, width, height } = partOf(mark).getBoundingClientRect();
    const distance = Math.abs(x + width / 2 - point[0]);
    return contains([x, y, width, height], point, reach) ? [{ mark, distance }] : [];
  });
  return hits.sort((one, other) => one.distance - other.distance).at(0)?.mark;
}

/** @param {Element} button */
function pointBandOf(button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  const { from, to, aside } = POINT_BAND;
  return [x - aside * height, y + from * height, width + 2 * aside * height, (to - from) * height];
}
