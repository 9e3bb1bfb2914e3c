/** The first screen: the pad, and what it was read as. */

import { h } from "../../element/dom.js";
import { icon } from "../../element/icons.js";
import { toolFor } from "../../element/shortcuts.js";
import { watch } from "../../runtime/client.js";
import { copyText } from "../export.js";
import { t } from "../strings.js";
import { alphabetSwitch } from "../widgets.js";
import { Readout } from "./readout.js";

/** @typedef {import("../app.js").App} App */

/**
 * @param {HTMLElement} container
 * @param {App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const { pad } = app;
  const listening = new AbortController();
  const { signal } = listening;
  const readout = new Readout(/** @type {HTMLElement} */ (container.querySelector("#readout")), pad);
  const alphabets = alphabetSwitch(app);

  const applySettings = () => {
    pad.alphabet = app.alphabet;
    pad.model = app.model;
    alphabets.nextElementSibling?.remove();
    if (app.model) alphabets.after(modelChip(app));
    readout.show();
  };
  pad.ariaLabel = t("padLabel");
  pad.replaceChildren(alphabets);
  applySettings();

  app.addEventListener("settings", applySettings, { signal });
  pad.addEventListener("reading", () => readout.show(), { signal });
  pad.addEventListener("correct", (event) => offerToLearn(app, /** @type {CustomEvent} */ (event)), {
    signal,
  });
  document.addEventListener("keydown", (event) => container.hidden || onKey(event, pad), { signal });
  signal.addEventListener(
    "abort",
    watch(() => readout.show()),
  );
  return { unmount: () => listening.abort() };
}

/** @param {App} app */
function modelChip(app) {
  const onclick = () => app.useModel(undefined, { alphabet: app.alphabet });
  const attributes = { type: "button", class: "chip model-in-use", title: t("defaultModel"), onclick };
  return h("button", attributes, h("span", null, t("modelInUse", { label: app.modelLabel })), icon("close"));
}

/**
 * @param {App} app
 * @param {CustomEvent} event
 */
function offerToLearn(app, { detail: { symbol, text, strokes } }) {
  const wasMisread = text !== symbol.text || symbol.status !== "ok";
  if (wasMisread && strokes.length)
    app.offerToLearn({ text, was: symbol.text, alphabet: app.alphabet, strokes });
}

/**
 * The pad's shortcuts work wherever the focus is on this screen.
 * @param {KeyboardEvent} event
 * @param {App["pad"]} pad
 */
function onKey(event, pad) {
  if (event.defaultPrevented) return;
  const tool = event.key === "Escape" ? "clear" : toolFor(event);
  const isCopy = (event.ctrlKey || event.metaKey) && event.key === "c" && !`${getSelection()}`;
  if (tool) pad.useTool(tool);
  else if (isCopy && pad.value) copyText(pad.value);
  else return;
  event.preventDefault();
}
