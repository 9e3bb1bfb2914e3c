/** Small pieces of interface that several views share. */

import { h, svg } from "../element/dom.js";
import { boundsOf, pathData } from "../element/geometry.js";
import { t } from "./strings.js";

let groupCount = 0;

/**
 * @param {string} title
 * @param {string} sentence
 */
export function viewHeader(title, sentence) {
  return h("div", { class: "view-header" }, h("h1", null, title), h("p", null, sentence));
}

/**
 * A radio group that looks like a switch.
 * @template Value
 * @param {string} label
 * @param {{value: Value, label: string}[]} options
 * @param {Value} current
 * @param {(value: Value) => void} onchange
 */
export function segmented(label, options, current, onchange) {
  const name = `segmented-${++groupCount}`;
  const choices = options.map(({ value, label }) => {
    const radio = { type: "radio", name, value, checked: value === current, onchange: () => onchange(value) };
    return h("label", null, h("input", radio), h("span", null, label));
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, choices);
}

/**
 * The switch between digits and Roman numerals, kept in step with the app.
 * @param {import("./app.js").App} app
 */
export function alphabetSwitch(app) {
  const options = /** @type {const} */ (["digits", "roman"]).map((value) => ({ value, label: t(value) }));
  const group = segmented(t("alphabet"), options, app.alphabet, (alphabet) => app.setAlphabet(alphabet));
  app.addEventListener("settings", () => {
    for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === app.alphabet;
  });
  return group;
}

/**
 * A square picture of some strokes.
 * @param {import("../element/geometry.js").Stroke[]} strokes
 * @param {string} [label] without one, the picture is decorative
 */
export function inkThumbnail(strokes, label) {
  const [left, top, width, height] = boundsOf(strokes);
  const side = 1.3 * Math.max(width, height) || 1;
  const viewBox = [left + (width - side) / 2, top + (height - side) / 2, side, side].join(" ");
  const naming = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const ink = svg("path", { d: strokes.map(pathData).join(""), "stroke-width": side / 18 });
  return svg("svg", { class: "thumbnail", viewBox, ...naming }, ink);
}
