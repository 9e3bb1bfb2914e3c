/** Arrays of numbers as pictures. They are SVG, so they follow the theme and stay sharp. */

import { h, percent, svg } from "../kit.js";
import { t } from "./strings.js";

/** @typedef {number[][]} Image rows of values from -FULL to FULL */
/** @typedef {{label: string, value: number}} Output */

export const FULL = 100;
const SHADES = 20;
/** About how many times as wide as high a layer is drawn. */
const ASPECT = { ofUnits: 12, ofMaps: 2.5 };
const FEWEST_COLUMNS = { ofUnits: 24, ofMaps: 6 };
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
  const columns = columnsFor(values.length, ASPECT.ofUnits, FEWEST_COLUMNS.ofUnits);
  return tile(pixels(rowsOf(values, columns)), t("units", { count: values.length }));
}

/**
 * A convolution's feature maps, side by side.
 * @param {Image[]} maps
 */
export function mapSheet(maps) {
  const columns = columnsFor(maps.length, ASPECT.ofMaps, FEWEST_COLUMNS.ofMaps);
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
 * A number of columns that gives a grid roughly this aspect, and leaves as few gaps in its last row as any does.
 * @param {number} count
 * @param {number} aspect
 * @param {number} fewest so that the cells of a small layer are not huge
 */
function columnsFor(count, aspect, fewest) {
  const ideal = Math.max(fewest, Math.round(Math.sqrt(count * aspect)));
  const leeway = Math.floor(ideal / 3);
  const candidates = Array.from({ length: 2 * leeway + 1 }, (_, index) => ideal - leeway + index);
  const gaps = (/** @type {number} */ columns) => (columns - (count % columns)) % columns;
  const offset = (/** @type {number} */ columns) => Math.abs(columns - ideal);
  return candidates.sort((one, other) => gaps(one) - gaps(other) || offset(one) - offset(other))[0];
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
