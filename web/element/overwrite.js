/** In a pad for one digit: whether ink that comes after a pause is a new digit, or the rest of a slow one. */

import { boundsOf } from "./geometry.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */

/** Ink lower than this share of the old is a bar, as on a 5 or a 7. */
const BAR = 0.4;
/** Two whole digits share this much of the height that they span; the halves of a 4 seldom do. */
const SAME_HEIGHT = 0.75;

/**
 * @param {Stroke[]} old
 * @param {Stroke[]} fresh
 * @returns {"continues" | "replaces" | "either"} "either" replaces, unless the two are a sure digit together
 */
export function overwriting(old, fresh) {
  const [[, oldTop, , oldHeight], [, top, , height]] = [boundsOf(old), boundsOf(fresh)];
  if (height <= BAR * oldHeight) return "continues";
  const span = Math.max(oldTop + oldHeight, top + height) - Math.min(oldTop, top);
  return oldHeight + height - span >= SAME_HEIGHT * span ? "replaces" : "either";
}
