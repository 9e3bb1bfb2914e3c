/** One cell's ink, enlarged, with a button on each symbol. */

import { h } from "../kit.js";
import { placement, turned } from "./boxes.js";
import { drawPart, previewOf } from "./previews.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

const CANVAS_SIDE = 720;
/** What is shown around the cell, as a share of its height. */
const MARGIN = 0.12;

/** @param {(symbol: SymbolReading, anchor: Element) => void} ontap */
export function createLoupe(ontap) {
  const element = h("div", { class: "loupe" });

  /**
   * @param {import("./page.js").Page} page
   * @param {import("./sheet.js").Cell} cell
   * @param {SymbolReading[]} symbols
   */
  function show(page, cell, symbols) {
    const { rotation } = page;
    const [x, y, width, height] = turned(cell.box, rotation);
    const margin = MARGIN * Math.max(height, width / 8, 1);
    /** @type {import("../../inkdigit.js").Box} */
    const part = [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
    const buttons = symbols
      .filter(({ box }) => box[2] && box[3])
      .map((symbol) =>
        h("button", {
          type: "button",
          class: symbol.status,
          "data-text": symbol.text,
          "aria-label": t("changeSymbol", symbol),
          style: placement(turned(symbol.box, rotation), part),
          onclick: (/** @type {{target: Element}} */ { target }) => ontap(symbol, target),
        }),
      );
    const canvas = h("canvas", { role: "img", "aria-label": t("ink") });
    element.replaceChildren(h("div", { style: { "--aspect": part[2] / part[3] } }, canvas, buttons));
    previewOf(page).then((preview) => preview && drawPart(canvas, preview, part, rotation, CANVAS_SIDE));
  }
  return { element, show };
}
