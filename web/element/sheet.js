/** Shows strokes as vectors, so that no pixel ratio can shift them and no resize can wipe them. */

import { svg } from "./dom.js";
import { boundsOf, pathData } from "./geometry.js";

/** @typedef {import("./geometry.js").Stroke} Stroke */

const MARGIN = 0.14;
const UNMOVED = { scale: 1, x: 0, y: 0 };

export class Sheet {
  /** Ink coordinates to CSS pixels: multiply by `scale`, then add `x` and `y`. */
  view = UNMOVED;

  /** @type {Map<Stroke, SVGPathElement>} */
  #paths = new Map();
  #live = svg("path");
  #ink = svg("g", null, this.#live);
  element = svg("svg", { class: "sheet", part: "ink", "aria-hidden": "true" }, this.#ink);

  /** @param {Stroke[]} strokes */
  show(strokes) {
    const wanted = new Set(strokes);
    for (const [stroke, path] of this.#paths) {
      if (wanted.delete(stroke)) continue;
      path.remove();
      this.#paths.delete(stroke);
    }
    for (const stroke of wanted) {
      this.#paths.set(stroke, this.#ink.appendChild(svg("path", { d: pathData(stroke) })));
    }
  }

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
    return point.map((coordinate) => Math.round((coordinate / scale) * 100) / 100);
  }

  /** Leaves the ink where it was drawn if it fits there; else centres it, shrunk if need be. */
  fit() {
    this.view = this.#paths.size ? viewOf(boundsOf([...this.#paths.keys()]), this.#frame) : UNMOVED;
    const { scale, x, y } = this.view;
    this.#ink.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    this.element.style.setProperty("--scale", `${scale}`);
  }

  get #frame() {
    return /** @type {HTMLElement} */ (this.element.parentElement);
  }
}

/**
 * @param {import("./geometry.js").Box} ink
 * @param {HTMLElement} frame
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
