/** What is shown of a page: the pixels that Python gets. Only the last few are held, however long the stack. */

import { call } from "../../runtime/client.js";
import { discard } from "../../runtime/discard.js";
import { wholeFrame } from "../../runtime/image.js";
import { pixelsThumbnail } from "../kit.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {{pixels: ImageBitmap, scale: number, whole: Box}} Preview */

const MOST_HELD = 2;

/** The newest last. @type {Map<Page, Promise<Preview | null>>} */
const held = new Map();
/** Fires `offer` when a page that is being read has got one. */
export const previews = new EventTarget();

/** @param {Page} page */
export function hasPreview(page) {
  return held.has(page);
}

/**
 * Null if the page cannot be decoded.
 * @param {Page} page
 */
export function previewOf(page) {
  return hold(page, held.get(page) ?? decode(page).catch(() => null));
}

/**
 * Spares decoding the page a second time.
 * @param {Page} page
 * @param {import("../../runtime/frame.js").Frame} frame
 */
export function offerFrame(page, frame) {
  if (held.has(page)) return;
  hold(page, previewOfFrame(frame));
  previews.dispatchEvent(new Event("offer"));
}

/**
 * Gives the memory back at once, which garbage collection may be slow to do.
 * @param {Page[]} pages
 */
export function dropPreviews(pages) {
  for (const page of pages) {
    held.get(page)?.then((preview) => preview?.pixels.close());
    held.delete(page);
  }
}

/**
 * Fills a canvas with part of a preview.
 * @param {HTMLCanvasElement} canvas
 * @param {Preview} preview
 * @param {Box} part of the upright page
 * @param {number} rotation
 * @param {number} side the canvas's longer one, in pixels
 */
export function drawPart(canvas, { pixels, scale }, [x, y, width, height], rotation, side) {
  const zoom = side / Math.max(width, height);
  [canvas.width, canvas.height] = [width, height].map((length) => Math.ceil(length * zoom));
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.imageSmoothingQuality = "high";
  context.scale(zoom, zoom);
  context.translate(-x, -y);
  context.rotate((rotation * Math.PI) / 180);
  if (pixels.width) context.drawImage(pixels, 0, 0, pixels.width * scale, pixels.height * scale);
}

/** @type {(page: Page, preview: Promise<Preview | null>) => Promise<Preview | null>} */
function hold(page, preview) {
  held.delete(page);
  held.set(page, preview);
  dropPreviews([...held.keys()].slice(0, -MOST_HELD));
  return preview;
}

/**
 * @param {Page} page
 * @returns {Promise<Preview>}
 */
async function decode(page) {
  const file = await page.source.blob();
  const frame = await wholeFrame(file, page.number);
  if (frame) return previewOfFrame(frame).finally(() => discard(frame.bytes.buffer));
  if (!page.sheet) throw new Error("Neither the browser nor Python can decode it.");
  // No browser shows a text bitmap, so Python sends its ink.
  const ink = await call("picture.text_bitmap", {}, { bytes: file });
  return {
    pixels: await createImageBitmap(pixelsThumbnail(ink)),
    scale: 1,
    whole: [0, 0, ink.width, ink.height],
  };
}

/**
 * @param {import("../../runtime/frame.js").Frame} frame
 * @returns {Promise<Preview>}
 */
async function previewOfFrame({ bytes, width, scale, size }) {
  return { pixels: await createImageBitmap(new ImageData(bytes, width)), scale, whole: [0, 0, ...size] };
}
