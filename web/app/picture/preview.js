/** What a card shows of a picture. A browser needs 200 MB to show 50 megapixels, so large ones are reduced. */

import { call } from "../../runtime/client.js";
import { nextTask } from "../../runtime/frame.js";
import { h, pixelsThumbnail } from "../kit.js";

/**
 * An image file, and the size of the picture that it stands for.
 * @typedef {{image: Blob, width: number, height: number, isCroppable: boolean}} Preview
 */

/** JPEG has no transparency. This is the grey that the card puts behind a picture. */
const GROUND = "#b8b8b8";

/**
 * @param {File} file
 * @param {import("../../runtime/frame.js").Frame} frame all of it, as it went to Python
 * @returns {Promise<Preview>}
 */
export async function previewOfFrame(file, { bytes, width, height, scale }) {
  if (scale === 1) return { image: file, width, height, isCroppable: true };
  await nextTask(); // The task that sent the pixels to Python is long enough.
  const canvas = h("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.putImageData(new ImageData(bytes, width), 0, 0);
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: GROUND });
  context.fillRect(0, 0, width, height);
  const image = await encode(canvas, "image/jpeg");
  return { image, width: width * scale, height: height * scale, isCroppable: true };
}

/**
 * No browser shows a text bitmap, so Python sends its ink.
 * @param {File} file
 * @returns {Promise<Preview>}
 */
export async function previewOfTextBitmap(file) {
  const pixels = await call("picture.text_bitmap", {}, { bytes: file });
  const image = await encode(pixelsThumbnail(pixels), "image/png");
  return { image, width: pixels.width, height: pixels.height, isCroppable: false };
}

/**
 * Gives the canvas's memory back at once, which garbage collection may be slow to do.
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @returns {Promise<Blob>}
 */
export async function encode(canvas, type) {
  const image = await new Promise((resolve) => canvas.toBlob(resolve, type));
  canvas.width = 0;
  return image;
}
