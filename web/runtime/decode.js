// Any picture to an ImageBitmap, unless it is damaged or too large.
import { InkError } from "./client.js";
import { decodePage, isDocument } from "./documents.js";
import { checkSize, reduction } from "./limits.js";
import { isCutShort } from "./truncation.js";

/**
 * A picture of some `size`, with one pixel of the bitmap to `factor` of its own.
 * @typedef {{bitmap: ImageBitmap, factor: number, size: [number, number]}} Decoded
 */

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
 * @param {number | undefined} page from 1; without it, the file must have only one
 * @param {boolean} mayReduce
 * @returns {Promise<Decoded | null>} null if the browser cannot decode all of it
 */
export async function decodeFile(file, page, mayReduce) {
  if (await isDocument(file)) return decodePage(file, page).then((bitmap) => bitmap && inFull(bitmap));
  const [size, isPartial] = await Promise.all([sizeOf(file), isCutShort(file).catch(() => true)]);
  checkSize(...size);
  if (isPartial) return null;
  const reduced = mayReduce && (await reducedJpeg(file, size).catch(() => null));
  return reduced || createImageBitmap(file).then(inFull, () => null);
}

/**
 * @param {ImageBitmap} bitmap
 * @returns {Decoded}
 */
export function inFull(bitmap) {
  return { bitmap, factor: 1, size: [bitmap.width, bitmap.height] };
}

/**
 * A JPEG can be decoded straight to a half, a quarter or an eighth of its size, in that much less memory.
 * @param {Blob} file
 * @param {[number, number]} size
 * @returns {Promise<Decoded | null>} null for any other file, and where frames lose the EXIF orientation
 */
async function reducedJpeg(file, size) {
  const factor = [8, 4, 2].find((factor) => factor <= reduction(...size));
  if (!factor || !globalThis.ImageDecoder || !("rotation" in VideoFrame.prototype)) return null;
  const [desiredWidth, desiredHeight] = size.map((side) => Math.ceil(side / factor));
  const decoder = new ImageDecoder({ data: file.stream(), type: "image/jpeg", desiredWidth, desiredHeight });
  try {
    const { image } = await decoder.decode();
    const bitmap = await createImageBitmap(image).finally(() => image.close());
    if (bitmap.width === desiredWidth && bitmap.height === desiredHeight) return { bitmap, factor, size };
    return bitmap.close() ?? null;
  } finally {
    decoder.close();
  }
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
  const { naturalWidth, naturalHeight } = probe;
  probe.removeAttribute("src");
  return [naturalWidth, naturalHeight];
}
