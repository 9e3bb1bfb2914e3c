/** Ink as a picture: black on white, cut to the ink with a margin. */

import { h } from "./dom.js";
import { averageSize, boundsOf, pathData, rounded } from "./geometry.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */

/** Both in shares of the average stroke's size. */
const PEN = 0.06;
const MARGIN = 0.3;
/** In pixels. The longest is what a phone's canvas can hold. */
const SIDE = { shortest: 64, longest: 4096 };

/** @param {Stroke[]} strokes */
export function inkToSvg(strokes) {
  const { box, pen, width, height, path } = layOut(strokes, 1);
  const [x, y, across, down] = box;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${box.join(" ")}">` +
    `<rect x="${x}" y="${y}" width="${across}" height="${down}" fill="#fff"/>` +
    `<path d="${path}" fill="none" stroke="#000" stroke-width="${pen}"` +
    ' stroke-linecap="round" stroke-linejoin="round"/></svg>'
  );
}

/**
 * @param {Stroke[]} strokes
 * @param {number} scale pixels to a unit of the strokes
 * @returns {Promise<Blob>}
 */
export async function inkToPng(strokes, scale) {
  if (!(scale > 0 && scale < Infinity)) throw new RangeError(`scale must be a positive number, not ${scale}`);
  const { box, pen, width, height, path } = layOut(strokes, scale);
  const canvas = h("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { fillStyle: "#fff", lineWidth: pen, lineCap: "round", lineJoin: "round" });
  context.fillRect(0, 0, width, height);
  context.scale(width / box[2], height / box[3]);
  context.translate(-box[0], -box[1]);
  context.stroke(new Path2D(path));
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new RangeError(`This device cannot make a picture of ${width} by ${height} pixels`);
  return blob;
}

/**
 * @param {Stroke[]} strokes
 * @param {number} scale
 */
function layOut(strokes, scale) {
  const [left, top, across, down] = strokes.length ? boundsOf(strokes) : [0, 0, 0, 0];
  const size = (strokes.length && averageSize(strokes)) || SIDE.shortest;
  const margin = MARGIN * size;
  const box = [left - margin, top - margin, across + 2 * margin, down + 2 * margin];
  const longest = Math.max(box[2], box[3]);
  const fitted = Math.min(Math.max(scale, SIDE.shortest / longest), SIDE.longest / longest);
  const [width, height] = box.slice(2).map((side) => Math.max(1, Math.round(side * fitted)));
  // Safari draws nothing for a path of no length, so a dot gets a little.
  const path = strokes.map((stroke) => `${pathData(stroke)}h${size / 1000}`).join("");
  return { box, pen: rounded(PEN * size * fitted) / fitted, width, height, path };
}
