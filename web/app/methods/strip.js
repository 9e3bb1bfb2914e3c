/** What the line network sees and says: a strip with its boxed symbols, and each class's chance along it. */

import { h, percent, svg } from "../kit.js";
import { pixels } from "./figures.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Line
 * @property {import("./figures.js").Image[]} channels the first is the ink
 * @property {{label: string, chances: number[]}[]} classes
 * @property {{label: string, chance: number, box: number[]}[]} symbols
 */

/** @param {Line} line */
export function strip({ channels: [ink], classes, symbols }) {
  const picture = pixels(ink);
  picture.append(
    ...symbols.map(({ box: [x, y, width, height] }) => svg("rect", { class: "found", x, y, width, height })),
  );
  const rows = classes.flatMap(({ label, chances }) => {
    const heat = pixels([chances]);
    heat.setAttribute("preserveAspectRatio", "none");
    return [h("span", null, nameOf(label)), h("div", { class: "heat" }, heat)];
  });
  const style = { "--aspect": ink[0].length / ink.length };
  const found = symbols.map(({ label, chance }) =>
    h("span", { class: "chip" }, h("b", null, nameOf(label)), percent(chance)),
  );
  return [
    h("div", { class: "strip", style }, h("span", null, t("ink")), picture, rows),
    h("p", { class: "row" }, found),
  ];
}

/** @param {string} label */
function nameOf(label) {
  return /^<\w+>$/.test(label) ? t(`class.${label}`) : label;
}
