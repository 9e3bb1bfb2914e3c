/** Measures and outlines of strokes. A finished stroke is never changed in place. */

/** @typedef {import("../inkdigit.js").Box} Box */
/** @typedef {import("../inkdigit.js").Point} Point */
/** @typedef {import("../inkdigit.js").Stroke} Stroke */

/** @type {WeakMap<Stroke, Box>} */
const measured = new WeakMap();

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

/** @param {Stroke} stroke */
export function boxOf(stroke) {
  const box = measured.get(stroke) ?? boxAround(stroke);
  measured.set(stroke, box);
  return box;
}

/** @param {Stroke} stroke the longer side of whose box is wanted */
export function sizeOf(stroke) {
  return Math.max(...boxOf(stroke).slice(2));
}

/** @param {Stroke[]} strokes at least one */
export function averageSize(strokes) {
  return strokes.reduce((sum, stroke) => sum + sizeOf(stroke), 0) / strokes.length;
}

/** @param {Stroke[]} strokes at least one */
export function boundsOf(strokes) {
  return boxAround(strokes.map(boxOf).flatMap(cornersOf));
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
 * @param {{box: Box}} symbol
 * @param {{box: Box}[]} symbols all of the reading's
 */
export function strokesOfSymbol(strokes, { box }, symbols) {
  const smaller = symbols.map((other) => other.box).filter((other) => other[2] + other[3] < box[2] + box[3]);
  return strokes.filter(
    (stroke) => encloses(box, stroke) && !smaller.some((other) => encloses(other, stroke)),
  );
}

/**
 * Whether a dot at a point would be one of those of a ÷, whose bar has just been drawn.
 * @param {Stroke[]} strokes
 * @param {Point} point
 */
export function awaitsDot(strokes, point) {
  const isBar = (/** @type {Stroke} */ stroke) =>
    boxOf(stroke)[2] > 3 * boxOf(stroke)[3] && stroke.length > 1;
  const bar = strokes
    .slice(-2)
    .filter(isBar)
    .sort((one, other) => sizeOf(other) - sizeOf(one))[0];
  if (!bar) return false;
  const [left, top, width, height] = boxOf(bar);
  const middle = top + height / 2;
  /** @type {Box} */
  const zone = [left + width / 5, middle - width, (3 * width) / 5, 2 * width];
  const isInTheWay = (/** @type {Stroke} */ stroke) =>
    stroke !== bar && sizeOf(stroke) > width / 3 && stroke.some((each) => contains(zone, each));
  return contains(zone, point) && Math.abs(point[1] - middle) > width / 8 && !strokes.some(isInTheWay);
}

/**
 * Points along a path, no further apart than `step`.
 * @param {Stroke} path
 * @param {number} step
 */
export function pointsAlong(path, step) {
  return path.flatMap(([x, y], index) => {
    const [fromX, fromY] = path[Math.max(index - 1, 0)];
    const length = Math.ceil(Math.hypot(x - fromX, y - fromY) / step) || 1;
    const shares = Array.from({ length }, (_, place) => place / length);
    return shares.map((share) => [x + (fromX - x) * share, y + (fromY - y) * share]);
  });
}

/**
 * Whether a stroke passes within `reach` of a point.
 * @param {Stroke} stroke
 * @param {Point} point
 * @param {number} reach
 */
export function passesNear(stroke, point, reach) {
  if (!contains(boxOf(stroke), point, reach)) return false;
  return stroke.some((end, index) => distanceToSegment(point, stroke[Math.max(index - 1, 0)], end) <= reach);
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
 * To a hundredth, which is finer than any screen shows.
 * @param {number} coordinate
 */
export function rounded(coordinate) {
  return Math.round(coordinate * 100) / 100;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
function boxAround(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    left = Math.min(left, point[0]);
    top = Math.min(top, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return [left, top, right - left, bottom - top];
}

/** @param {Box} box */
function cornersOf([left, top, width, height]) {
  return [
    [left, top],
    [left + width, top + height],
  ];
}

/**
 * @param {Box} box a reading's, which is rounded
 * @param {Stroke} stroke
 */
function encloses(box, stroke) {
  const rounding = 0.01 * Math.max(box[2], box[3]) + 0.01;
  return cornersOf(boxOf(stroke)).every((corner) => contains(box, corner, rounding));
}

/** @type {(point: Point, start: Point, end: Point) => number} */
function distanceToSegment([x, y], [startX, startY], [endX, endY]) {
  const [dx, dy] = [endX - startX, endY - startY];
  const along = clamp(((x - startX) * dx + (y - startY) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(startX + along * dx - x, startY + along * dy - y);
}
