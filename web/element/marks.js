/** The box and label on each symbol, and which of them a tap means. */

import { h } from "./dom.js";
import { clamp, contains } from "./geometry.js";
import { languageOf } from "./i18n.js";
import { keyedList } from "./keyed-list.js";

/** @typedef {import("../inkdigit.js").Box} Box */
/** @typedef {import("../inkdigit.js").NumberReading} NumberReading */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {import("./sheet.js").View} View */
/** @typedef {{symbol: SymbolReading, button: HTMLElement}} Mark */

/**
 * @typedef {object} Place
 * @property {SymbolReading} symbol
 * @property {NumberReading} number
 * @property {View} view
 * @property {boolean} isCrowded
 * @property {boolean} isBelow whether it is in a denominator, and so has its label underneath
 * @property {string} key
 */

const PADDING = { least: 4, most: 10, share: 0.06 };
const LABEL_ROOM = 26;
const LABEL_REACH = 7;
/** Past this many symbols, labels would only hide each other and the ink. */
const MOST_LABELS = 100;
const MARKS_PER_FRAME = 100;
/** The band in which a tap is a decimal point, in shares of a symbol's height from its top. */
const POINT_BAND = { from: 0.62, to: 1.25, aside: 0.6 };

export class Marks {
  element = h("div", { class: "marks" });

  /** @type {WeakMap<Element, Mark>} */
  #marks = new WeakMap();
  /** @type {{numbers?: unknown, view?: unknown}} */
  #shown = {};
  #showPlaces = keyedList(this.element, {
    keyOf: (/** @type {Place} */ { key }) => key,
    make: (place) => this.#make(place),
    perFrame: MARKS_PER_FRAME,
  });
  #onchoose;
  #t;

  /**
   * @param {(mark: Mark) => void} onchoose called for the keyboard; taps go through `at`
   * @param {import("./i18n.js").Translate} t
   */
  constructor(onchoose, t) {
    this.#onchoose = onchoose;
    this.#t = t;
  }

  /**
   * @param {NumberReading[]} numbers
   * @param {View} view
   */
  show(numbers, view) {
    if (numbers === this.#shown.numbers && view === this.#shown.view) return;
    this.#shown = { numbers, view };
    const isCrowded = numbers.reduce((count, { symbols }) => count + symbols.length, 0) > MOST_LABELS;
    this.element.classList.toggle("crowded", isCrowded);
    const places = numbers.flatMap((number) => {
      const [, top, , height] = number.box;
      const setting = [view.scale, view.x, view.y, isCrowded, top, height, languageOf(this.element)].join();
      const bars = number.symbols.filter((symbol) => symbol.stacked);
      return number.symbols.filter(hasInk).map((symbol) => {
        const isBelow = bars.some((bar) => liesUnder(symbol, bar));
        const key = `${setting} ${symbol.box} ${symbol.status} ${symbol.text} ${isBelow}`;
        return { symbol, number, view, isCrowded, isBelow, key };
      });
    });

    const focused = this.element.querySelector(":focus");
    const index = focused ? [...this.element.children].indexOf(focused) : -1;
    this.#showPlaces(places);
    // A corrected symbol has a new mark, which takes over the focus.
    if (focused && !focused.isConnected) this.#marks.get(this.element.children[index])?.button.focus();
  }

  /**
   * The mark that a tap asks about, or undefined if the tap is ink.
   * @param {{clientX: number, clientY: number}} tap
   * @param {{pointsAllowed: boolean, stillWriting: boolean}} context
   */
  at({ clientX, clientY }, { pointsAllowed, stillWriting }) {
    const point = [clientX, clientY];
    const boxes = onScreen(this.element.children);
    // A line's labels stand where the line above has its points, so only a tap right on one counts there.
    const mayBePoint = pointsAllowed && boxes.some(({ box }) => contains(pointBandOf(box), point));
    const label = nearest(
      onScreen(this.element.querySelectorAll("span")),
      point,
      mayBePoint ? 0 : LABEL_REACH,
    );
    const button =
      label?.parentElement ?? (stillWriting || mayBePoint ? undefined : nearest(boxes, point, 0));
    return button && this.#marks.get(button);
  }

  /** @param {Place} place */
  #make(place) {
    const { symbol, isCrowded, isBelow } = place;
    const isSure = symbol.status === "ok";
    const attributes = {
      type: "button",
      class: isBelow ? "mark below" : "mark",
      part: isSure ? "box" : "box unsure-box",
      "data-status": symbol.status,
      "aria-label": this.#t(isSure ? "change" : "changeUnsure", symbol),
      "aria-haspopup": "dialog",
      style: styleOf(place),
      onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && this.#onchoose(mark),
    };
    const label = !isCrowded && !symbol.stacked && h("span", { part: "label" }, isSure ? symbol.text : "?");
    /** @type {Mark} */
    const mark = { symbol, button: h("button", attributes, label) };
    this.#marks.set(mark.button, mark);
    return {
      element: mark.button,
      update: (/** @type {Place} */ latest) => {
        mark.symbol = latest.symbol;
      },
    };
  }
}

/** @param {SymbolReading} symbol */
function hasInk({ text, box }) {
  // Maths is spelt with some signs that nobody writes: a power's, and the brackets of a fraction's parts.
  return box[2] > 0 || !"^ ()".includes(text);
}

/** @type {(symbol: SymbolReading, bar: SymbolReading) => boolean} */
function liesUnder({ box: [x, y, width, height] }, { box: [left, top, length, thickness] }) {
  return contains([left, top + thickness, length, Infinity], [x + width / 2, y + height / 2]);
}

/** @param {Place} place */
function styleOf({ symbol, number, view: { scale, x, y }, isCrowded }) {
  const [left, top, width, height] = symbol.box.map((length) => length * scale);
  const [, numberTop, , numberHeight] = number.box.map((length) => length * scale);
  const padding = clamp(PADDING.share * numberHeight, isCrowded ? 1 : PADDING.least, PADDING.most);
  const outline = {
    left: `${left + x - padding}px`,
    top: `${top + y - padding}px`,
    width: `${width + 2 * padding}px`,
    height: `${height + 2 * padding}px`,
  };
  if (isCrowded) return outline;
  // The labels of a number stand in one row, inside the pad.
  const above = Math.min(top - numberTop, top + y - padding - LABEL_ROOM);
  const below = numberTop + numberHeight - top - height;
  return { ...outline, "--above": `${above}px`, "--below": `${below}px` };
}

/**
 * Where each element is, leaving out those that a style hides.
 * @param {Iterable<Element>} elements
 * @returns {{element: Element, box: Box}[]}
 */
function onScreen(elements) {
  return [...elements].flatMap((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return width ? [{ element, box: [x, y, width, height] }] : [];
  });
}

/**
 * Of the elements that hold a point, the one in which it is most central.
 * @param {{element: Element, box: Box}[]} candidates
 * @param {number[]} point
 * @param {number} reach
 */
function nearest(candidates, point, reach) {
  const offset = (/** @type {Box} */ [left, , width]) => Math.abs(left + width / 2 - point[0]);
  const hits = candidates.filter(({ box }) => contains(box, point, reach));
  return hits.sort((one, other) => offset(one.box) - offset(other.box)).at(0)?.element;
}

/**
 * @param {Box} box
 * @returns {Box}
 */
function pointBandOf([left, top, width, height]) {
  const { from, to, aside } = POINT_BAND;
  return [left - aside * height, top + from * height, width + 2 * aside * height, (to - from) * height];
}
