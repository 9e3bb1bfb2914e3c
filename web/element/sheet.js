/** Shows strokes as vectors, so that no pixel ratio can shift them and no resize can wipe them. */

import { h, svg } from "./dom.js";
import { averageSize, boundsOf, pathData, rounded } from "./geometry.js";
import { keyedList } from "./keyed-list.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */

/**
 * Ink coordinates to CSS pixels: multiply by `scale`, then add `x` and `y`.
 * @typedef {{scale: number, x: number, y: number}} View
 */

const UNMOVED = { scale: 1, x: 0, y: 0 };
/** The share of the sheet left free on each side of ink that had to be moved. */
const MARGIN = 0.14;
/** Shrunken ink stays legible with a pen no broader than this share of its average stroke. */
const BROADEST_PEN = 0.14;
const STROKES_PER_FRAME = 100;

export class Sheet {
  view = UNMOVED;

  #finished = svg("g");
  #live = svg("path");
  // The stroke under way has a layer of its own, so that it does not repaint the others.
  element = h(
    "div",
    { class: "sheet", part: "ink", "aria-hidden": "true" },
    svg("svg", null, this.#finished),
    svg("svg", null, this.#live),
  );

  show = keyedList(this.#finished, {
    make: (/** @type {Stroke} */ stroke) => ({ element: svg("path", { d: pathData(stroke) }) }),
    perFrame: STROKES_PER_FRAME,
  });

  /** @param {Stroke | null} stroke the one under way */
  preview(stroke) {
    this.#live.setAttribute("d", stroke ? pathData(stroke) : "");
  }

  /**
   * Where a pointer is, in ink coordinates.
   * @param {{clientX: number, clientY: number}} event
   */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const { scale, x, y } = this.view;
    // The page may have zoomed or scaled the pad.
    const zoom = width / Number.parseFloat(getComputedStyle(this.element).width);
    const point = [(clientX - left) / zoom - x, (clientY - top) / zoom - y];
    return point.map((coordinate) => rounded(coordinate / scale));
  }

  /**
   * Leaves the ink where it was drawn if it fits there; else centres it, shrunk if need be.
   * @param {Stroke[]} strokes
   */
  fit(strokes) {
    this.view = strokes.length ? viewOf(boundsOf(strokes), this.element) : UNMOVED;
    const { scale, x, y } = this.view;
    const broadest = scale < 1 ? `${Math.max(1, BROADEST_PEN * averageSize(strokes) * scale)}px` : "";
    for (const ink of [this.#finished, this.#live]) {
      ink.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    }
    this.element.style.setProperty("--scale", `${scale}`);
    this.element.style.setProperty("--broadest", broadest);
  }
}

/**
 * @param {import("../inkdigit.js").Box} ink
 * @param {HTMLElement} sheet
 */
function viewOf([left, top, width, height], { clientWidth, clientHeight }) {
  const fits = left >= 0 && top >= 0 && left + width <= clientWidth && top + height <= clientHeight;
  if (fits || clientWidth === 0 || clientHeight === 0) return UNMOVED;
  const room = 1 - 2 * MARGIN;
  const scale = Math.min(1, (room * clientWidth) / width, (room * clientHeight) / height);
  const x = clientWidth / 2 - (left + width / 2) * scale;
  const y = clientHeight / 2 - (top + height / 2) * scale;
  return { scale, x, y };
}
