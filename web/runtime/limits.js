// Python's limits on pictures, applied before any memory is spent on one.
import { InkError } from "./client.js";
import { release } from "./release.js";

/**
 * @param {number} width
 * @param {number} height
 */
export function checkSize(width, height) {
  const { maxPixels, maxSide } = release.pictures;
  if (width * height <= maxPixels && Math.max(width, height) <= maxSide) return;
  throw new InkError(
    "input",
    `The picture is ${width} by ${height} pixels; the limit is ${maxPixels / 1e6} megapixels ` +
      `and ${maxSide} pixels a side. Crop it or scale it down.`,
  );
}

/**
 * The whole factor that brings a picture within the size on which Python works.
 * @param {number} width
 * @param {number} height
 */
export function reduction(width, height) {
  return Math.max(1, Math.ceil(Math.sqrt((width * height) / release.pictures.workingPixels)));
}

/** @param {number} count */
export function checkPages(count) {
  const { maxPages } = release.pictures;
  if (count <= maxPages) return;
  throw new InkError(
    "input",
    `This file is past the limit of ${maxPages.toLocaleString("en")} pages. Split it.`,
  );
}
