/** A small line chart that can be redrawn as its data arrives. */

import { h, svg } from "../../element/dom.js";

/** @typedef {{name?: string, points: number[][]}} Series each point is x and y */
/** @typedef {{ticks: number[], place: (value: number) => number}} Axis */

const [WIDTH, HEIGHT] = [320, 170];
const PLOT = { left: 42, right: 306, top: 10, bottom: 148 };
const LONGEST_LABEL = 5;
const MOST_STEPS = 6;
/** A logarithmic axis has no zero. */
const SMALLEST_VALUE = 1e-6;

/**
 * @param {string} title
 * @param {{logarithmic?: boolean, unit?: string}} [options] of the upright axis
 */
export function chart(title, { logarithmic = false, unit = "" } = {}) {
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title });
  const legend = h("div", { class: "legend" });
  const heightOf = (/** @type {number} */ y) => (logarithmic ? Math.log10(Math.max(y, SMALLEST_VALUE)) : y);
  const labelOf = (/** @type {number} */ height) => `${shortly(logarithmic ? 10 ** height : height)}${unit}`;

  /** @param {Series[]} series */
  function draw(series) {
    const points = series.flatMap((line) => line.points);
    const heights = points.length ? points.map(([, y]) => heightOf(y)) : [0, 1];
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const across = axis(ticks(0, Math.max(0, ...points.map(([x]) => x))), PLOT.left, PLOT.right);
    const up = axis(logarithmic ? ticks(low, high, 1) : ticks(0, high), PLOT.bottom, PLOT.top);
    const lines = series.map((line, index) => {
      const placed = line.points.map(([x, y]) => [across.place(x), up.place(heightOf(y))]);
      return svg("polyline", { style: colour(index), points: placed.join(" ") });
    });
    const rules = up.ticks.map((tick) => `M${PLOT.left} ${up.place(tick)}H${PLOT.right}`).join("");
    // Axes mean nothing until there is data.
    const labels = points.length ? tickLabels(across, up, labelOf) : [];
    plot.replaceChildren(svg("path", { class: "rules", d: rules }), ...labels, ...lines);
    legend.replaceChildren(
      ...series.flatMap(({ name }, index) => (name ? h("span", { style: colour(index) }, name) : [])),
    );
  }

  return { draw, element: h("figure", { class: "chart" }, h("figcaption", null, title), plot, legend) };
}

/**
 * @param {Axis} across
 * @param {Axis} up
 * @param {(height: number) => string} labelOf
 */
function tickLabels(across, up, labelOf) {
  const beside = { x: PLOT.left - 6, "text-anchor": "end", "dominant-baseline": "middle" };
  const below = { y: HEIGHT - 6, "text-anchor": "middle" };
  return [
    ...up.ticks.map((tick) => svg("text", { ...beside, y: up.place(tick) }, labelOf(tick))),
    ...across.ticks.map((tick) => svg("text", { ...below, x: across.place(tick) }, tidy(tick))),
  ];
}

/**
 * Round values that span a range.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high, smallestStep = 0) {
  const rough = Math.max((high - low) / MOST_STEPS || 1, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size >= tidy(rough / power)) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(tidy(high / step)) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {number[]} ticks
 * @param {number} start where the first stands
 * @param {number} end where the last stands
 * @returns {Axis}
 */
function axis(ticks, start, end) {
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  return { ticks, place: (value) => start + ((end - start) * (value - low)) / (high - low) };
}

/** @param {number} index */
function colour(index) {
  return { "--series": `var(--series-${index + 1})` };
}

/**
 * In few enough characters to fit beside the plot.
 * @param {number} value
 */
function shortly(value) {
  const plain = `${tidy(value)}`;
  return plain.length > LONGEST_LABEL ? tidy(value).toExponential().replace("+", "") : plain;
}

/**
 * Without the dust that binary fractions leave.
 * @param {number} value
 */
function tidy(value) {
  return Number(value.toPrecision(6));
}
