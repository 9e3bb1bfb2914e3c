// Any picture to an ImageBitmap, unless it is damaged or too large.
import { InkError } from "./client.js";
import { isCutShort } from "./truncation.js";

// As in inkdigit/picture/grey.py.
const MAX_PIXELS = 120e6;
const MAX_SIDE = 32000;
// Enough for a text bitmap, and for Python to say what any other file is.
const HEAD_BYTES = 1 << 20;

/** @param {Exclude<import("../inkdigit.js").Picture, Blob>} source */
export async function snapshotOf(source) {
  let bitmap;
  try {
    if (source instanceof HTMLImageElement) await source.decode();
    bitmap = await createImageBitmap(source);
  } catch (error) {
    const cause =
      error instanceof TypeError
        ? "Give {strokes}, or a picture as a Blob, ImageData, canvas or img."
        : "The picture is empty, damaged or failed to load.";
    throw new InkError("input", cause);
  }
  checkSize(bitmap.width, bitmap.height);
  return bitmap;
}

/**
 * @param {Blob} file
 * @returns {Promise<ImageBitmap | null>} null if the browser cannot decode all of it
 */
export async function decodeFile(file) {
  const [size, isPartial] = await Promise.all([sizeOf(file), isCutShort(file).catch(() => true)]);
  checkSize(...size);
  return isPartial ? null : createImageBitmap(file).catch(() => null);
}

/** @param {Blob} file */
export function headOf(file) {
  return file
    .slice(0, HEAD_BYTES)
    .arrayBuffer()
    .catch(() => {
      throw new InkError("input", "The file cannot be opened: it is a folder, or has been moved or changed.");
    });
}

/**
 * An img learns the size from the header alone, before gigabytes are spent on the pixels.
 * @param {Blob} file
 * @returns {Promise<[number, number]>} zeros if it is no picture
 */
async function sizeOf(file) {
  const probe = new Image();
  await new Promise((settle) => {
    probe.onload = probe.onerror = settle;
    probe.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(probe.src);
  return [probe.naturalWidth, probe.naturalHeight];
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
