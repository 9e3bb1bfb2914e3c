/** Arrays of numbers as pictures. They are SVG, so they follow the theme and stay sharp. */

import { h, percent, svg } from "../kit.js";
import { t } from "./strings.js";

/** @typedef {number[][]} Image rows of values from -100 to 100 */

const SHADES = 20;

/**
 * Positive values in ink, negative ones in the accent colour.
 * @param {Image} image
 */
export function pixels(image) {
  /** @type {Map<number, string>} one path for each shade, since an element for each pixel would be slow */
  const paths = new Map();
  image.forEach((row, y) => {
    row.forEach((value, x) => {
      const shade = Math.round((value * SHADES) / 100) / SHADES;
      if (shade) paths.set(shade, `${paths.get(shade) ?? ""}M${x} ${y}h1v1h-1z`);
    });
  });
  return svg(
    "svg",
    { class: "pixels", viewBox: `0 0 ${image[0].length} ${image.length}`, "aria-hidden": "true" },
    [...paths].map(([shade, d]) =>
      svg("path", { d, opacity: Math.abs(shade), class: shade < 0 && "negative" }),
    ),
  );
}

/**
 * @param {Element} picture
 * @param {...(Node | string)} caption
 */
export function tile(picture, ...caption) {
  return h("figure", { class: "tile" }, picture, h("figcaption", null, caption));
}

/**
 * A star in each cell, with a ray along each direction of edge, over a faint copy of the ink.
 * @param {{ink: Image, margin: number, cells: number[][][]}} hog
 */
export function stars({ ink, margin, cells }) {
  const picture = pixels(ink.map((row) => row.map((value) => value / 6)));
  const rays = cells.flatMap((row, y) =>
    row.flatMap((bins, x) =>
      bins.map((strength, bin) => {
        const angle = ((bin + 0.5) * Math.PI) / bins.length;
        const reach = Math.sqrt(strength / 100);
        // An edge runs across its gradient.
        const [dx, dy] = [-Math.sin(angle) * reach, Math.cos(angle) * reach];
        return `M${margin + 2 * x + 1 - dx} ${margin + 2 * y + 1 - dy}l${2 * dx} ${2 * dy}`;
      }),
    ),
  );
  picture.append(svg("path", { class: "rays", d: rays.join("") }));
  const side = 2 * cells.length;
  picture.setAttribute("viewBox", `${margin} ${margin} ${side} ${side}`);
  return picture;
}

/**
 * A layer's units, wrapped into rows.
 * @param {number[]} values
 * @param {number} [width]
 */
export function units(values, width = 32) {
  const rows = Array.from({ length: Math.ceil(values.length / width) }, (_, row) =>
    values.slice(row * width, (row + 1) * width),
  );
  return tile(pixels(rows), t("units", { count: values.length }));
}

/**
 * A bar for each class, with the likeliest one named.
 * @param {{label: string, value: number}[]} outputs
 */
export function bars(outputs) {
  const best = outputs.reduce((a, b) => (b.value > a.value ? b : a));
  const columns = outputs.map(({ label, value }) =>
    h("div", { style: { "--height": `${100 * value}%` } }, h("i"), shortLabel(label)),
  );
  return tile(
    h("div", { class: "bars", "aria-hidden": "true" }, columns),
    t("outputs", { label: longLabel(best.label), chance: percent(best.value) }),
  );
}

/** @type {Record<string, string>} The two classes that are not digits. */
const RESERVED = { "<other>": "?", "<misgrouped>": "½" };

/** @param {string} label */
export const shortLabel = (label) => RESERVED[label] ?? label;

/** @param {string} label */
export const longLabel = (label) => (label in RESERVED ? t(label) : label);
