// The pages of a TIFF, which only Safari decodes by itself. host/site/tiff_worker.js is the other side.
import { located } from "./assets.js";
import { InkError } from "./client.js";
import { discard } from "./discard.js";
import { checkSize } from "./limits.js";
import { release } from "./release.js";

/** A damaged page can send the decoder round in circles. */
const PATIENCE_MILLISECONDS = 60_000;
/** By the tag Orientation, from 1: where the x and y axes go. */
const AXES = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
];

/**
 * @param {Blob} blob
 * @returns {Promise<import("./documents.js").Document | null>} null if it is damaged
 */
export async function openTiff(blob) {
  const script = new URL(located().pictures.decoders["tiff-worker.js"].url);
  // A worker's own script must share the page's origin; what it imports need not.
  const relay = new Blob([`importScripts(${JSON.stringify(script)})`], { type: "text/javascript" });
  const url = script.origin === location.origin ? script.href : URL.createObjectURL(relay);
  const worker = new Worker(url);
  let isClosed = false;
  const close = () => {
    isClosed = true;
    worker.terminate();
    URL.revokeObjectURL(url);
  };
  /** @type {(message: object) => Promise<any>} */
  const ask = (message) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => resolve(close()), PATIENCE_MILLISECONDS);
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.onerror = () => reject(new InkError("download", "The TIFF decoder could not be loaded."));
      worker.postMessage(message);
    });

  /** @type {[number, number][] | null} */
  const sizes = await ask({ blob, mostPages: release.pictures.maxPages });
  if (!sizes?.some(([width]) => width)) return close() ?? null;
  const decode = async (/** @type {number} */ page) => {
    checkSize(...sizes[page - 1]);
    const { pixels, width, orientation } = await ask({ index: page - 1 });
    const bitmap = await createImageBitmap(new ImageData(pixels, width));
    discard(pixels.buffer);
    return upright(bitmap, orientation);
  };
  return { count: sizes.length, decode, isSpent: () => isClosed, close };
}

/**
 * @param {ImageBitmap} bitmap
 * @param {number} orientation
 */
function upright(bitmap, orientation) {
  if (orientation === 1 || !AXES[orientation - 1]) return bitmap;
  const [a, b, c, d] = AXES[orientation - 1];
  const [width, height] = a ? [bitmap.width, bitmap.height] : [bitmap.height, bitmap.width];
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(a, b, c, d, width / 2, height / 2);
  context.drawImage(bitmap, -bitmap.width / 2, -bitmap.height / 2);
  bitmap.close();
  return canvas.transferToImageBitmap();
}
