/** The controls that every view shares. */

import { h } from "../../element/dom.js";
import { icon } from "../../element/icons.js";
import { ALPHABETS } from "../app.js";
import { t } from "../strings.js";

/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {import("../../element/icons.js").IconName} IconName */

let groupCount = 0;

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {{look?: string, icon?: IconName, [attribute: string]: unknown}} [options] `look` is any of "primary",
 *   "quiet", "danger" and "small"
 */
export function button(label, onclick, { look = "", icon: name, ...attributes } = {}) {
  const all = { type: "button", class: `button ${look}`, onclick, ...attributes };
  return h("button", all, name && icon(name), label);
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
 * Checks the radio button that has a value, if any has, without calling its listener.
 * @param {Element} group
 * @param {unknown} value
 */
export function showChoice(group, value) {
  for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === value;
}

/**
 * The switch between the alphabets, kept in step with the app.
 * @param {import("../app.js").App} app
 */
export function alphabetSwitch(app) {
  const options = ALPHABETS.map((value) => ({ value, label: t(value) }));
  const group = segmented(t("alphabet"), options, app.alphabet, (alphabet) => app.setAlphabet(alphabet));
  app.addEventListener("settings", () => showChoice(group, app.alphabet));
  return group;
}

/**
 * A labelled slider that shows its value.
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} range
 * @param {(value: number) => void} [onchange]
 */
export function slider(label, { value, ...range }, onchange) {
  const shown = h("b", { "aria-hidden": "true" }, value);
  const oninput = () => {
    shown.textContent = input.value;
    onchange?.(input.valueAsNumber);
  };
  const input = h("input", { type: "range", ...range, value, oninput });
  return { input, element: h("label", { class: "field" }, h("span", null, label, " ", shown), input) };
}
