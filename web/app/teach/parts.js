/** Small things that the Teach view's panels share. */

import { describeError, h, icon } from "../kit.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/**
 * A part of the view that is made once and told about each new state of the set.
 * @typedef {{element: HTMLElement, update: (set: StoredSet) => void, close?: () => void}} Panel
 */

/**
 * Each symbol's examples, oldest first. Symbols that are listed but not yet drawn have none.
 * @param {StoredSet} set
 */
export function bySymbol({ symbols = [], examples }) {
  const groups = new Map(symbols.map((label) => [label, /** @type {Example[]} */ ([])]));
  for (const example of examples) {
    if (!groups.has(example.label)) groups.set(example.label, []);
    groups.get(example.label)?.push(example);
  }
  return groups;
}

/**
 * Replaces an element's children, and gives the focus back to the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {...(Node | Node[] | false | null | undefined)} children
 */
export function refill(element, ...children) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const key = element.contains(focused) ? focused?.dataset.key : undefined;
  element.replaceChildren(...children.flat().filter((child) => child instanceof Node));
  if (key === undefined) return;
  const twin = element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{look?: string, picture?: Parameters<typeof icon>[0], disabled?: boolean}} [options]
 */
export function button(label, onclick, { look = "", picture, disabled } = {}) {
  const attributes = { type: "button", class: `button ${look}`, "data-key": label, onclick, disabled };
  return h("button", attributes, picture && icon(picture), label);
}

/**
 * A refusal's own words; for a failure of the runtime, the page's.
 * @param {any} error
 * @returns {string}
 */
export function causeOf(error) {
  return typeof error.code === "string" && error.code !== "input" ? describeError(error) : error.message;
}

/**
 * A label on show. It is isolated, so that right-to-left text cannot reorder what surrounds it.
 * @param {string} label
 */
export function symbolText(label) {
  return h("bdi", { class: [...label].length > 2 ? "symbol long" : "symbol" }, label);
}
