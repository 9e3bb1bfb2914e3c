// A picture's pixels at the size on which Python works.
import { InkError } from "./client.js";
import { discard } from "./discard.js";
import { reduction } from "./limits.js";

/** @typedef {import("../inkdigit.js").Box} Box */

/**
 * RGBA of the part of a picture that starts at `left` and `top`, with one pixel to `scale` of the picture's.
 * @typedef {object} Frame
 * @property {Uint8ClampedArray<ArrayBuffer>} bytes
 * @property {number} width
 * @property {number} height
 * @property {number} scale
 * @property {number} left
 * @property {number} top
 * @property {[number, number]} size of the whole picture
 */

const SOURCE_PIXELS_PER_TASK = 1e6;

/**
 * Copies a strip at a time, so that the page stays responsive.
 * @param {import("./decode.js").Decoded} decoded
 * @param {Box | undefined} crop
 * @param {(fraction: number) => void} onStrip
 * @returns {Promise<Frame>}
 */
export async function frameOf({ bitmap, factor, size }, crop, onStrip) {
  const [left, top, fullWidth, fullHeight] = crop?.map(Math.round) ?? [0, 0, ...size];
  const scale = reduction(fullWidth, fullHeight);
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.max(1, Math.floor(side / scale)));
  const step = scale / factor;
  const rows = Math.min(height, Math.ceil(SOURCE_PIXELS_PER_TASK / (width * step ** 2)));
  const strip = canvasOf(width, rows);
  // Reducing by more than two at once skips pixels, and thin strokes with them.
  const halfway = step > 2 ? canvasOf(2 * width, 2 * rows) : strip;

  const bytes = new Uint8ClampedArray(4 * width * height);
  for (let row = 0; row < height; row += rows) {
    onStrip(row / height);
    const first = Math.min(row, height - rows);
    copy(bitmap, [left / factor, top / factor + first * step, width * step, rows * step], halfway);
    if (halfway !== strip) copy(halfway.canvas, [0, 0, 2 * width, 2 * rows], strip);
    const pixels = pixelsIn(strip);
    bytes.set(pixels, 4 * width * first);
    discard(pixels.buffer);
    if (row + rows < height) await nextTask();
  }
  strip.canvas.width = halfway.canvas.width = 0;
  return { bytes, width, height, scale, left, top, size };
}

/**
 * @param {number} width
 * @param {number} height
 */
function canvasOf(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.globalCompositeOperation = "copy";
  return context;
}

/**
 * @param {CanvasImageSource} source
 * @param {Box} box
 * @param {CanvasRenderingContext2D} target
 */
function copy(source, box, target) {
  target.drawImage(source, ...box, 0, 0, target.canvas.width, target.canvas.height);
}

/** @param {CanvasRenderingContext2D} context */
function pixelsIn(context) {
  try {
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
  } catch {
    throw new InkError("blocked", "The picture comes from another origin. Load it with CORS (crossorigin).");
  }
}

/** Unlike a timer, a message is not slowed down in a background tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
