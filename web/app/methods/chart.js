/** A small line chart that can be redrawn as its data arrives. */

import { h, svg } from "../kit.js";

/** @typedef {{name: string, points: [number, number][]}} Series */

const [WIDTH, HEIGHT] = [320, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 306, 10, 148];

/**
 * @param {string} title
 * @param {{logarithmic?: boolean, unit?: string}} [options]
 */
export function chart(title, { logarithmic = false, unit = "" } = {}) {
  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title });
  const legend = h("div", { class: "legend" });
  /** @param {number} value */
  const scaled = (value) => (logarithmic ? Math.log10(Math.max(value, 1e-6)) : value);

  /** @param {Series[]} series */
  function draw(series) {
    const points = series.flatMap((line) => line.points);
    const heights = points.length ? points.map(([, y]) => scaled(y)) : [0, 1];
    const across = ticks(0, Math.max(0, ...points.map(([x]) => x)) || 1, 0);
    const up = ticks(logarithmic ? Math.min(...heights) : 0, Math.max(...heights), logarithmic ? 1 : 0);
    const [x, y] = [placer(across, LEFT, RIGHT), placer(up, BOTTOM, TOP)];
    plot.replaceChildren(
      svg("path", { class: "rules", d: up.map((tick) => `M${LEFT} ${y(tick)}H${RIGHT}`).join("") }),
      ...up.map((tick) =>
        svg(
          "text",
          { x: LEFT - 6, y: y(tick) + 3, "text-anchor": "end" },
          tidy(logarithmic ? 10 ** tick : tick),
          unit,
        ),
      ),
      ...across.map((tick) =>
        svg("text", { x: x(tick), y: HEIGHT - 6, "text-anchor": "middle" }, tidy(tick)),
      ),
      ...series.map((line, index) =>
        svg("polyline", {
          style: colour(index),
          points: line.points.map(([a, b]) => `${x(a)},${y(scaled(b))}`).join(" "),
        }),
      ),
    );
    legend.replaceChildren(...series.map(({ name }, index) => h("span", { style: colour(index) }, name)));
  }

  return { draw, element: h("figure", { class: "card chart" }, h("figcaption", null, title), plot, legend) };
}

/** @param {number} index */
const colour = (index) => ({ "--series": `var(--series-${index + 1})` });

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(6));

/**
 * Round values that span a range.
 * @param {number} low
 * @param {number} high
 * @param {number} smallestStep
 */
function ticks(low, high, smallestStep) {
  const rough = Math.max((high - low) / 6 || 1, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => size * power >= rough * 0.999) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

/**
 * @param {number[]} marks
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
function placer(marks, start, end) {
  return (value) => start + ((end - start) * (value - marks[0])) / (marks[marks.length - 1] - marks[0]);
}
