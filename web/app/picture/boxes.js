/** Boxes on a picture. They are kept in its own pixels, and turned upright only to be shown or ordered. */

/** @typedef {import("../../inkdigit.js").Box} Box */

/**
 * The box after the picture has been turned clockwise about its top left corner.
 * @param {Box} box
 * @param {number} degrees a multiple of 90; negative to turn it back
 * @returns {Box}
 */
export function turned([x, y, width, height], degrees) {
  const left = (degrees + 360) % 360;
  return left ? turned([-y - height, x, height, width], left - 90) : [x, y, width, height];
}

/** @param {Box} box */
export function centreOf([x, y, width, height]) {
  return [x + width / 2, y + height / 2];
}

/**
 * @param {Box} box
 * @param {number[]} point
 */
export function contains([x, y, width, height], [across, down]) {
  return x <= across && across <= x + width && y <= down && down <= y + height;
}

/**
 * How far two boxes overlap along an axis, as a share of the shorter.
 * @param {Box} a
 * @param {Box} b
 * @param {0 | 1} axis
 */
export function overlapAlong(a, b, axis) {
  const shared = Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]);
  return Math.max(shared, 0) / (Math.min(a[axis + 2], b[axis + 2]) || 1);
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function distance(a, b) {
  const [[ax, ay], [bx, by]] = [centreOf(a), centreOf(b)];
  return Math.hypot(ax - bx, ay - by);
}

/**
 * @template {{box: Box}} Boxed
 * @param {Boxed[]} items
 * @param {Box} box
 * @returns {Boxed | undefined}
 */
export function nearest(items, box) {
  const misfit = (/** @type {Boxed} */ item) =>
    distance(item.box, box) + Math.abs(item.box[2] - box[2]) / 100;
  return items.reduce((best, item) => (misfit(item) < misfit(best) ? item : best), items[0]);
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function isSameBox(a, b) {
  return a.every((value, index) => value === b[index]);
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
export function union(a, b) {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
}

/**
 * A box in shares of another.
 * @param {Box} box
 * @param {Box} within
 * @returns {Box}
 */
export function sharesOf([x, y, width, height], [left, top, wide, high]) {
  return [(x - left) / wide, (y - top) / high, width / wide, height / high];
}

/**
 * The reverse of `sharesOf`.
 * @param {Box} shares
 * @param {Box} within
 * @returns {Box}
 */
export function partOf([x, y, width, height], [left, top, wide, high]) {
  return [left + x * wide, top + y * high, width * wide, height * high];
}

/**
 * Where a box lies within another, as CSS.
 * @param {Box} box
 * @param {Box} within
 */
export function placement(box, within) {
  const [left, top, width, height] = sharesOf(box, within).map((share) => `${100 * share}%`);
  return { left, top, width, height };
}
