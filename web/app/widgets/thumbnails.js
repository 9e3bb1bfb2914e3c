/** Small pictures of ink. */

import { h, svg } from "../../element/dom.js";
import { boundsOf, pathData } from "../../element/geometry.js";

/** In lengths of the ink's longer side. */
const SIDE = 1.3;
const PEN = 0.07;

/**
 * A square, decorative picture of some strokes.
 * @param {import("../../inkdigit.js").Stroke[]} strokes
 */
export function strokesThumbnail(strokes) {
  const drawn = strokes.filter((stroke) => stroke.length);
  const [left, top, width, height] = boundsOf(drawn);
  const size = Math.max(width, height) || 1;
  const side = SIDE * size;
  const viewBox = [left + (width - side) / 2, top + (height - side) / 2, side, side].join(" ");
  const ink = svg("path", { d: drawn.map(pathData).join(""), "stroke-width": PEN * size });
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": "true" }, ink);
}

/**
 * Black ink on a transparent ground.
 * @param {import("../../runtime/store.js").Pixels} pixels
 */
export function pixelsThumbnail({ width, height, ink }) {
  const canvas = h("canvas", { class: "thumbnail", width, height });
  const image = new ImageData(width, height);
  const levels = atob(ink);
  for (let index = 0; index < levels.length; index++) image.data[4 * index + 3] = levels.charCodeAt(index);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
