/** Quick Draw's rows of xs, ys and times can pass for this many points. */
const AXES = 3;
/** x, y, time and pressure. */
const CHANNELS = 4;

/**
 * Strokes as one array of x, y, x, y… and the number of points in each, which Python takes without
 * parsing. Null unless they are plainly arrays of points: any other form is Python's to judge.
 * @param {unknown} strokes
 */
export function flatten(strokes) {
  if (!Array.isArray(strokes) || !Array.from(strokes).every(Array.isArray)) return null;
  /** @type {number[]} */
  const counts = strokes.map((stroke) => stroke.length);
  const widest = counts.some((count) => count > AXES) ? CHANNELS : 2;
  const points = new Float64Array(2 * counts.reduce((sum, count) => sum + count, 0));
  let end = 0;
  for (const stroke of strokes) {
    for (const point of stroke) {
      if (typeof point?.[0] !== "number" || typeof point[1] !== "number" || point.length > widest)
        return null;
      points[end++] = point[0];
      points[end++] = point[1];
    }
  }
  return { counts, points };
}
