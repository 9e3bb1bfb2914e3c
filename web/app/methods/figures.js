/** Arrays of numbers as pictures. They are SVG, so they follow the theme and stay sharp. */

import { h, percent, svg } from "../kit.js";
import { t } from "./strings.js";

/** @typedef {number[][]} Image rows of values from -FULL to FULL */
/** @typedef {{label: string, value: number}} Output */

export const FULL = 100;
const SHADES = 20;
/** A layer is at least `aspect` times as wide as high. With the `fewest` columns, a small one's cells are not huge. */
const UNITS_GRID = { aspect: 8, fewest: 24 };
const MAPS_GRID = { aspect: 1.8, fewest: 6 };
/** The side of a HOG cell, in pixels. */
const CELL = 2;
const FAINTNESS = 6;

/** @type {Record<string, string>} The two classes that are not digits. */
const RESERVED = { "<other>": "?", "<misgrouped>": "½" };

/** @param {string} label */
export const shortLabel = (label) => RESERVED[label] ?? label;

/** @param {string} label */
export const longLabel = (label) => (label in RESERVED ? t(label) : label);

/**
 * Positive values in ink, negative ones in the accent colour.
 * @param {Image} image
 */
export function pixels(image) {
  /** @type {Map<number, string>} one path for each shade, since an element for each pixel would be slow */
  const outlines = new Map();
  for (const [y, row] of image.entries()) {
    for (const [x, value] of row.entries()) {
      const shade = Math.round((value * SHADES) / FULL) / SHADES;
      if (shade) outlines.set(shade, `${outlines.get(shade) ?? ""}M${x} ${y}h1v1h-1z`);
    }
  }
  const paths = [...outlines].map(([shade, d]) =>
    svg("path", { d, "fill-opacity": Math.abs(shade), class: shade < 0 && "negative" }),
  );
  const viewBox = `0 0 ${image[0].length} ${image.length}`;
  return svg("svg", { class: "pixels", viewBox, "aria-hidden": "true" }, paths);
}

/**
 * @param {Element} picture
 * @param {...(Node | string)} caption
 */
export function tile(picture, ...caption) {
  return h("figure", { class: "tile" }, picture, h("figcaption", null, caption));
}

/**
 * @param {number} columns
 * @param {Element[]} children
 */
export function tiles(columns, children) {
  return h("div", { class: "tiles", style: { "--columns": columns } }, children);
}

/**
 * A star in each cell, with a ray along each direction of edge, over a faint copy of the ink.
 * @param {{ink: Image, margin: number, cells: number[][][]}} hog
 */
export function stars({ ink, margin, cells }) {
  const centre = (/** @type {number} */ index) => margin + CELL * (index + 0.5);
  const rays = cells.flatMap((row, y) => row.map((bins, x) => star(bins, centre(x), centre(y))));
  const picture = pixels(ink.map((row) => row.map((value) => value / FAINTNESS)));
  picture.append(svg("path", { class: "rays", d: rays.join("") }));
  const side = CELL * cells.length;
  picture.setAttribute("viewBox", `${margin} ${margin} ${side} ${side}`);
  return picture;
}

/**
 * A dense layer's units, wrapped into rows.
 * @param {number[]} values
 */
export function units(values) {
  const columns = columnsFor(values.length, UNITS_GRID);
  return tile(pixels(rowsOf(values, columns)), t("units", { count: values.length }));
}

/**
 * A convolution's feature maps, side by side.
 * @param {Image[]} maps
 */
export function mapSheet(maps) {
  const columns = columnsFor(maps.length, MAPS_GRID);
  return tile(tiles(columns, maps.map(pixels)), t("maps", { count: maps.length, side: maps[0].length }));
}

/**
 * A bar for each class, with the likeliest one named.
 * @param {Output[]} outputs
 */
export function bars(outputs) {
  const best = outputs.reduce((one, other) => (other.value > one.value ? other : one));
  const columns = outputs.map(({ label, value }) =>
    h("div", { style: { "--height": `${100 * value}%` } }, h("i"), shortLabel(label)),
  );
  return tile(
    h("div", { class: "bars", "aria-hidden": "true" }, columns),
    t("outputs", { label: longLabel(best.label), chance: percent(best.value) }),
  );
}

/**
 * @param {number[]} values
 * @param {number} columns
 */
export function rowsOf(values, columns) {
  const length = Math.ceil(values.length / columns);
  return Array.from({ length }, (_, row) => values.slice(row * columns, (row + 1) * columns));
}

/**
 * The fewest columns that make a grid of this aspect, or up to twice as many if they fill its last row better.
 * @param {number} count
 * @param {{aspect: number, fewest: number}} shape
 */
function columnsFor(count, { aspect, fewest }) {
  const least = Math.max(fewest, Math.ceil(Math.sqrt(count * aspect)));
  const gaps = (/** @type {number} */ columns) => (columns - (count % columns)) % columns;
  const candidates = Array.from({ length: least }, (_, more) => least + more);
  return candidates.reduce((best, columns) => (gaps(columns) < gaps(best) ? columns : best));
}

/**
 * @param {number[]} bins the strength of each direction of gradient
 * @param {number} x
 * @param {number} y
 */
function star(bins, x, y) {
  const rays = bins.map((strength, bin) => {
    const angle = ((bin + 0.5) * Math.PI) / bins.length;
    const reach = (Math.sqrt(strength / FULL) * CELL) / 2;
    // An edge runs across its gradient.
    const [dx, dy] = [-Math.sin(angle) * reach, Math.cos(angle) * reach];
    return `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}`;
  });
  return rays.join("");
}
