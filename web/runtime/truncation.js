// Firefox and WebKit decode what there is of a file that was cut short, and say nothing of the rest.
import { discard } from "./discard.js";

const SIGNATURE_BYTES = 8;
/** Some writers count a BMP's header twice. */
const BMP_SLACK = 64;
const JPEG = { firstSegment: 0xffc0, startOfScan: 0xffda, padding: 0xffff, end: "\xff\xd9" };

/** @param {Blob} file */
export async function isCutShort(file) {
  const head = await viewOf(file.slice(0, SIGNATURE_BYTES));
  if (head.byteLength < SIGNATURE_BYTES) return false;
  if (startsWith(head, "RIFF")) return file.size < head.getUint32(4, true);
  if (startsWith(head, "BM")) return file.size + BMP_SLACK < head.getUint32(2, true);
  if (startsWith(head, "\x89PNG")) return lacks(await viewOf(file), "IEND", 0);
  if (!startsWith(head, "\xff\xd8")) return false;
  const jpeg = await viewOf(file);
  return lacks(jpeg, JPEG.end, startOfScan(jpeg));
}

/**
 * The segments before the scan do not count: the thumbnail in one of them has an end marker of its own.
 * @param {DataView} jpeg
 */
function startOfScan(jpeg) {
  let at = 2;
  while (at + 4 <= jpeg.byteLength) {
    const marker = jpeg.getUint16(at);
    if (marker < JPEG.firstSegment || marker === JPEG.startOfScan) break;
    at += marker === JPEG.padding ? 1 : 2 + jpeg.getUint16(at + 2);
  }
  return at;
}

/** @param {Blob} blob */
async function viewOf(blob) {
  return new DataView(await blob.arrayBuffer());
}

/**
 * @param {DataView} view
 * @param {string} bytes
 * @param {number} [at]
 */
function startsWith(view, bytes, at = 0) {
  return [...bytes].every((byte, index) => view.getUint8(at + index) === byte.charCodeAt(0));
}

/** @type {(whole: DataView, marker: string, start: number) => boolean} */
function lacks(whole, marker, start) {
  const isThere = holds(whole, marker, start);
  discard(whole.buffer);
  return !isThere;
}

/**
 * Looks from the end, where a marker is unless a phone has appended a video.
 * @param {DataView} view
 * @param {string} marker
 * @param {number} start
 */
function holds(view, marker, start) {
  const bytes = new Uint8Array(view.buffer);
  for (let at = bytes.length - marker.length; at >= start; at--) {
    at = bytes.lastIndexOf(marker.charCodeAt(0), at);
    if (at >= start && startsWith(view, marker, at)) return true;
  }
  return false;
}
