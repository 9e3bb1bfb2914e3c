/** Measures and outlines of strokes. */

/** @typedef {number[]} Point x and y, then anything else */
/** @typedef {Point[]} Stroke */
/** @typedef {number[]} Box x, y, width, height */

/**
 * A deep copy without empty strokes.
 * @param {Stroke[]} strokes
 * @throws {TypeError} if they are not lists of points with finite coordinates
 */
export function copyStrokes(strokes) {
  const isPoint = (/** @type {Point} */ point) => Number.isFinite(point?.[0]) && Number.isFinite(point[1]);
  if (!Array.isArray(strokes) || !strokes.every((stroke) => Array.isArray(stroke) && stroke.every(isPoint))) {
    throw new TypeError("strokes must be [[[x, y], ...], ...] with finite coordinates");
  }
  return strokes.filter((stroke) => stroke.length).map((stroke) => stroke.map((point) => [...point]));
}

/**
 * @param {Stroke[]} strokes at least one point in all
 * @returns {Box}
 */
export function boundsOf(strokes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const stroke of strokes) {
    for (const [x, y] of stroke) {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    }
  }
  return [left, top, right - left, bottom - top];
}

/**
 * @param {Box} box
 * @param {Point} point
 * @param {number} [margin]
 */
export function contains([left, top, width, height], [x, y], margin = 0) {
  return x >= left - margin && x <= left + width + margin && y >= top - margin && y <= top + height + margin;
}

/**
 * The strokes in a symbol's box, less those of any smaller symbol that shelters there, as a point does under a 7.
 * @param {Stroke[]} strokes
 * @param {Box} box
 * @param {Box[]} allBoxes
 */
export function strokesOfSymbol(strokes, box, allBoxes) {
  const smaller = allBoxes.filter((other) => other[2] + other[3] < box[2] + box[3]);
  return strokes.filter(
    (stroke) => encloses(box, stroke) && !smaller.some((other) => encloses(other, stroke)),
  );
}

/**
 * @param {Box} box
 * @param {Stroke} stroke
 */
function encloses(box, stroke) {
  const rounding = 0.01 * Math.max(box[2], box[3]) + 0.01;
  return stroke.every((point) => contains(box, point, rounding));
}

/**
 * Whether a stroke passes within `reach` of a point.
 * @param {Stroke} stroke
 * @param {Point} point
 * @param {number} reach
 */
export function passesNear(stroke, [x, y], reach) {
  return stroke.some(([endX, endY], index) => {
    const [startX, startY] = stroke[Math.max(index - 1, 0)];
    const [dx, dy] = [endX - startX, endY - startY];
    const along = clamp(((x - startX) * dx + (y - startY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(startX + along * dx - x, startY + along * dy - y) <= reach;
  });
}

/**
 * SVG path data for a smooth line: curves between midpoints, with the points as controls.
 * @param {Stroke} stroke
 */
export function pathData(stroke) {
  const curves = stroke.map(([x, y], index) => {
    const [nextX, nextY] = stroke[index + 1] ?? [x, y];
    return `Q${x} ${y} ${(x + nextX) / 2} ${(y + nextY) / 2}`;
  });
  return `M${stroke[0][0]} ${stroke[0][1]}${curves.join("")}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
