/** Scratching out: a stroke that goes to and fro over ink deletes it. */

import { boxOf, contains, pointsAlong, sizeOf } from "./geometry.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */

const FEWEST_SWEEPS = 6;
/** A sweep spans this share of the stroke's extent in its direction. */
const SWEEP = 0.5;
/** The share of the stroke's length that runs in that direction. In the loops of a digit or a dot it is less. */
const PARALLEL = 0.8;
const DIRECTIONS = 8;
/** A stroke goes if this share of it lies under the scratch, or if the scratch crosses it this often. */
const COVERED = 0.5;
const CROSSINGS = 4;
/** A scribble much smaller than a stroke is a filled-in dot or knot on it. */
const SMALLEST = 0.35;

/**
 * The strokes that a new stroke scratches out: none, if it is writing.
 * @param {Stroke} stroke
 * @param {Stroke[]} ink
 */
export function scratchedOut(stroke, ink) {
  if (!isScratch(stroke)) return [];
  const isLargeEnoughFor = (/** @type {Stroke} */ other) => sizeOf(stroke) >= SMALLEST * sizeOf(other);
  return ink.filter(
    (other) =>
      isLargeEnoughFor(other) &&
      (coverage(stroke, other) >= COVERED || crossings(stroke, other) >= CROSSINGS),
  );
}

/** @param {Stroke} stroke */
export function isScratch(stroke) {
  const steps = segmentsOf(stroke).map(([[x, y], to]) => [to[0] - x, to[1] - y]);
  const length = sum(steps.map(([dx, dy]) => Math.hypot(dx, dy)));
  const angles = Array.from({ length: DIRECTIONS }, (_, step) => (step * Math.PI) / DIRECTIONS);
  return angles.some((angle) => {
    const along = (/** @type {number[]} */ [x, y]) => x * Math.cos(angle) + y * Math.sin(angle);
    if (sum(steps.map(along).map(Math.abs)) <= PARALLEL * length) return false;
    const places = stroke.map(along);
    const extent = places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
    return countSweeps(places, SWEEP * extent) >= FEWEST_SWEEPS;
  });
}

/**
 * How many runs of at least `span`, in alternating directions, a sequence makes.
 * @param {number[]} places
 * @param {number} span
 */
function countSweeps(places, span) {
  let [sweeps, direction, low, high] = [0, 0, places[0], places[0]];
  for (const place of places) {
    [low, high] = [Math.min(low, place), Math.max(high, place)];
    const turn = direction <= 0 && place - low >= span ? 1 : direction >= 0 && high - place >= span ? -1 : 0;
    if (turn) [sweeps, direction, low, high] = [sweeps + 1, turn, place, place];
  }
  return sweeps;
}

/**
 * @param {Stroke} scratch
 * @param {Stroke} stroke
 */
function coverage(scratch, stroke) {
  const points = pointsAlong(stroke, sizeOf(stroke) / 20 || 1);
  return points.filter((point) => contains(boxOf(scratch), point)).length / points.length;
}

/**
 * @param {Stroke} one
 * @param {Stroke} other
 */
function crossings(one, other) {
  /** @type {(from: number[], to: number[], point: number[]) => boolean} */
  const isLeft = ([x, y], to, point) => (to[0] - x) * (point[1] - y) > (to[1] - y) * (point[0] - x);
  const segments = segmentsOf(one);
  const crosses = (/** @type {Stroke} */ [c, d]) =>
    segments.filter(([a, b]) => isLeft(a, b, c) !== isLeft(a, b, d) && isLeft(c, d, a) !== isLeft(c, d, b));
  return segmentsOf(other).flatMap(crosses).length;
}

/** @param {Stroke} stroke */
function segmentsOf(stroke) {
  return stroke.slice(1).map((end, index) => [stroke[index], end]);
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
