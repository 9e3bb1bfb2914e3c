// The browser decodes a picture; its pixels go to Python, which does everything else.
import { call, InkError } from "./client.js";
import { isCutShort } from "./truncation.js";

/** @typedef {import("../inkdigit.js").Box} Box */
/** @typedef {import("../inkdigit.js").Picture} Picture */
/** @typedef {ImageBitmap | HTMLCanvasElement | OffscreenCanvas} Drawable */

// As in inkdigit/picture/grey.py. Sending more pixels than it works on would only cost time.
const MAX_PIXELS = 120e6;
const MAX_SIDE = 32000;
const WORKING_PIXELS = 4.2e6;
// Enough for a text bitmap, and for Python to say what any other file is.
const HEAD_BYTES = 1 << 20;
const SOURCE_PIXELS_PER_TASK = 1e6;
const DECODING_SHARE = 0.3;

/** Pictures are decoded one at a time, so that a folder of photos needs the memory of one. */
let queue = Promise.resolve();

/**
 * @param {Picture} source
 * @param {import("../inkdigit.js").ReadOptions & {crop?: Box}} [options] `onProgress` gets 0 to 1
 * @returns {Promise<import("../inkdigit.js").Reading>}
 */
export function readImage(source, { alphabet, model, length, ...options } = {}) {
  return callOnPicture("picture.read", source, { alphabet, model, length }, options);
}

/**
 * Call a function of `inkdigit.bridge` with a picture's pixels or, if the browser cannot decode it, its bytes.
 * @param {string} name
 * @param {Picture} source
 * @param {Record<string, any>} params
 * @param {{crop?: Box, signal?: AbortSignal, onProgress?: (fraction: number) => void}} [options]
 */
export function callOnPicture(name, source, params, { crop, signal, onProgress } = {}) {
  // A canvas or a frame may change while it waits its turn.
  const snapshot = source instanceof Blob ? null : takeSnapshot(source);
  snapshot?.catch(() => {});
  const answer = queue.then(async () => {
    const bitmap = await (snapshot ?? decodeFile(/** @type {Blob} */ (source), signal));
    if (!bitmap) return call(name, params, { bytes: await headOf(/** @type {Blob} */ (source)), signal });
    let reached = 0;
    const report = (/** @type {number} */ done) => {
      reached = Math.max(reached, done);
      onProgress?.(reached);
    };
    /** @type {(part: Box | undefined, mayZoom: boolean) => Promise<any>} */
    const look = async (part, mayZoom) => {
      const { bytes, ...frame } = await pixelsOf(bitmap, part, (done) => {
        signal?.throwIfAborted();
        report(done * DECODING_SHARE);
      });
      const onProgress = (/** @type {number} */ done) => report(DECODING_SHARE + done * (1 - DECODING_SHARE));
      const result = await call(
        name,
        { ...params, frame: { ...frame, mayZoom } },
        { bytes, signal, onProgress },
      );
      return result?.closer ? look(result.closer, false) : result;
    };
    return look(crop, true).finally(() => bitmap.close());
  });
  queue = answer.catch(() => {}).then(() => {});
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** @param {Exclude<Picture, Blob>} source */
async function takeSnapshot(source) {
  try {
    if (source instanceof HTMLImageElement) await source.decode();
    return await createImageBitmap(source);
  } catch (error) {
    const cause =
      error instanceof TypeError
        ? "Give {strokes}, or a picture as a Blob, ImageData, canvas or img."
        : "The picture is empty, damaged or failed to load.";
    throw new InkError("input", cause);
  }
}

/**
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 */
async function decodeFile(file, signal) {
  signal?.throwIfAborted();
  // An img learns the size from the header alone, before gigabytes are spent on the pixels.
  const probe = new Image();
  await new Promise((settle) => {
    probe.onload = probe.onerror = settle;
    probe.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(probe.src);
  checkSize(probe.naturalWidth, probe.naturalHeight);
  const [bitmap, isPartial] = await Promise.all([
    createImageBitmap(file).catch(() => null),
    isCutShort(file).catch(() => true),
  ]);
  if (!isPartial) return bitmap;
  bitmap?.close();
  return null;
}

/** @param {Blob} file */
function headOf(file) {
  return file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => {
      throw new InkError("input", "The file cannot be opened: it is a folder, or has been moved or changed.");
    });
}

/**
 * @param {number} width
 * @param {number} height
 */
function checkSize(width, height) {
  if (width * height <= MAX_PIXELS && Math.max(width, height) <= MAX_SIDE) return;
  throw new InkError(
    "input",
    `The picture is ${width} by ${height} pixels; the limit is ${MAX_PIXELS / 1e6} megapixels ` +
      `and ${MAX_SIDE} pixels a side. Crop it or scale it down.`,
  );
}

/**
 * RGBA at the working size, copied a strip at a time so that the page stays responsive.
 * @param {ImageBitmap} bitmap
 * @param {Box | undefined} crop
 * @param {(fraction: number) => void} onStrip
 */
async function pixelsOf(bitmap, crop, onStrip) {
  checkSize(bitmap.width, bitmap.height);
  const [left, top, fullWidth, fullHeight] = crop?.map(Math.round) ?? [0, 0, bitmap.width, bitmap.height];
  const scale = Math.max(1, Math.ceil(Math.sqrt((fullWidth * fullHeight) / WORKING_PIXELS)));
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.max(1, Math.floor(side / scale)));
  const rows = Math.min(height, Math.ceil(SOURCE_PIXELS_PER_TASK / (width * scale ** 2)));
  const strip = canvasOf(width, rows);
  // Reducing by more than two at once skips pixels, and thin strokes with them.
  const halfway = scale > 2 ? canvasOf(2 * width, 2 * rows) : strip;

  const bytes = new Uint8ClampedArray(4 * width * height);
  for (let row = 0; row < height; row += rows) {
    onStrip(row / height);
    const first = Math.min(row, height - rows);
    copy(bitmap, [left, top + first * scale, width * scale, rows * scale], halfway);
    if (halfway !== strip) copy(halfway.canvas, [0, 0, 2 * width, 2 * rows], strip);
    bytes.set(pixelsIn(strip), 4 * width * first);
    if (row + rows < height) await nextTask();
  }
  return { bytes, width, height, scale, left, top };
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
 * @param {Drawable} source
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
