/** The picture, upright, with a box on each cell. */

import { h } from "../kit.js";
import { contains, nearest, partOf, placement, turned } from "./boxes.js";
import { drawPart } from "./previews.js";
import { blank } from "./sheet.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./previews.js").Preview} Preview */

const CANVAS_SIDE = 1200;
/** How far beside a box a tap still means it, in pixels of the screen. */
const REACH = 6;

export class Stage {
  #canvas = h("canvas");
  #overlay = h("div", { class: "overlay", onclick: (/** @type {MouseEvent} */ event) => this.#tap(event) });
  #marker = h("div", { class: "marker" });
  element = h("div", { class: "stage" }, this.#canvas, this.#overlay, this.#marker);
  /** The upright part that fills the stage. @type {Box} */
  part = [0, 0, 1, 1];
  /** @type {Preview | undefined} */
  #preview;
  #rotation = 0;
  /** @type {Page["sheet"] | undefined} */
  #sheet;
  /** @type {Cell[]} */
  #cells = [];
  #onpick;

  /** @param {(cell: Cell) => void} onpick given a new cell for a tap on bare paper */
  constructor(onpick) {
    this.#onpick = onpick;
  }

  /**
   * @param {Page} page
   * @param {Preview} preview
   * @param {Cell | undefined} selected
   * @param {boolean} isCropping when it shows all of the picture, and no boxes
   */
  show(page, preview, selected, isCropping) {
    const { rotation, choices } = page;
    const part = turned(
      choices.crop && !isCropping ? partOf(choices.crop, preview.whole) : preview.whole,
      rotation,
    );
    const isMoved = preview !== this.#preview || rotation !== this.#rotation || `${part}` !== `${this.part}`;
    if (isMoved) {
      [this.#preview, this.#rotation, this.part] = [preview, rotation, part];
      this.element.style.setProperty("--aspect", `${part[2] / part[3]}`);
      this.element.style.setProperty("--pixels", `${part[2]}`);
      drawPart(this.#canvas, preview, part, rotation, CANVAS_SIDE);
    }
    if (isMoved || page.sheet !== this.#sheet) {
      [this.#sheet, this.#cells] = [page.sheet, page.cells];
      this.#overlay.replaceChildren(...this.#cells.map((cell) => this.#box(cell)));
    }
    this.#overlay.hidden = isCropping || !page.sheet;
    this.#marker.hidden = isCropping || !selected;
    if (selected) Object.assign(this.#marker.style, placement(turned(selected.box, rotation), part));
  }

  /**
   * A new cell about a point of the upright page, of the size that the others suggest.
   * @param {number[]} point
   */
  cellAbout([x, y]) {
    const like = nearest(this.#cells, turned([x, y, 0, 0], -this.#rotation));
    const height = like ? turned(like.box, this.#rotation)[3] : Math.min(this.part[2], this.part[3]) / 6;
    return blank(turned([x - height, y - height / 2, 2 * height, height], -this.#rotation));
  }

  /** @param {Cell} cell */
  #box({ status, text, box, holds }) {
    const style = placement(turned(box, this.#rotation), this.part);
    return h("div", {
      class: status,
      "data-text": text,
      "data-holds": holds === undefined ? null : `${holds}`,
      style,
    });
  }

  /** @param {MouseEvent} event */
  #tap({ clientX, clientY }) {
    const { left, top, width, height } = this.#overlay.getBoundingClientRect();
    const spot = partOf([(clientX - left) / width, (clientY - top) / height, 0, 0], this.part);
    const reach = (REACH * this.part[2]) / width;
    const under = this.#cells.filter(({ box }) => {
      const [x, y, wide, high] = turned(box, this.#rotation);
      return contains([x - reach, y - reach, wide + 2 * reach, high + 2 * reach], spot);
    });
    this.#onpick(nearest(under, turned(spot, -this.#rotation)) ?? this.cellAbout(spot));
  }
}
