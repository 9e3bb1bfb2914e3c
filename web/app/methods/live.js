/** Parts of the page whose content comes from the worker. */

import { start } from "../../runtime/client.js";
import { describeError, h } from "../kit.js";
import { t } from "./strings.js";

/**
 * An element that shows what `produce` last returned. A refresh cancels the one before it, and a failure
 * shows its cause with a way to try again.
 * @param {string} className
 * @param {(signal: AbortSignal) => Promise<(Node | string)[]>} produce
 */
export function live(className, produce) {
  const element = h("div", { class: `live ${className}` });
  let controller = new AbortController();

  async function refresh() {
    controller.abort();
    controller = new AbortController();
    const { signal } = controller;
    element.setAttribute("aria-busy", "true");
    if (!element.firstChild) element.append(h("p", { class: "muted small" }, t("loading")));
    const content = await produce(signal).catch((error) => (signal.aborted ? [] : [failure(error, refresh)]));
    if (signal.aborted) return;
    element.replaceChildren(...content);
    element.setAttribute("aria-busy", "false");
  }

  return { element, refresh };
}

/**
 * @param {Error} error
 * @param {() => unknown} again
 */
export function failure(error, again) {
  const retry = h("button", { class: "button small", onclick: () => start().then(again, again) }, t("retry"));
  return h("div", { class: "notice error", role: "alert" }, describeError(error), retry);
}

/**
 * A labelled slider that shows its value.
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} range
 * @param {(value: number) => void} onchange
 */
export function slider(label, range, onchange) {
  const shown = h("b", { "aria-hidden": "true" }, range.value);
  const input = h("input", { type: "range", step: 1, ...range });
  input.value = String(range.value);
  input.addEventListener("input", () => {
    shown.textContent = input.value;
    onchange(input.valueAsNumber);
  });
  return { input, element: h("label", { class: "field" }, h("span", null, label, " ", shown), input) };
}
