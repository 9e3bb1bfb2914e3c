// Any picture to an ImageBitmap, unless it is damaged or too large.
import { InkError } from "./client.js";
import { decodePage, isDocument } from "./documents.js";
import { checkSize } from "./limits.js";
import { isCutShort } from "./truncation.js";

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
 * @param {number} [page] from 1; without it, the file must have only one
 * @returns {Promise<ImageBitmap | null>} null if the browser cannot decode all of it
 */
export async function decodeFile(file, page) {
  if (await isDocument(file)) return decodePage(file, page);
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
