/** The first screen: the pad, and what it was read as. */

import { toolFor } from "../../element/shortcuts.js";
import { watch } from "../../runtime/client.js";
import { copyText } from "../export.js";
import { t } from "../strings.js";
import { alphabetSwitch } from "../widgets/controls.js";
import { modelInUse } from "../widgets/model-in-use.js";
import { ownModels } from "./own-models.js";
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
  const readout = new Readout(/** @type {HTMLElement} */ (container.querySelector("#readout")), app);

  const applySettings = () => {
    pad.alphabet = app.alphabet;
    pad.model = app.model;
    readout.show();
  };
  pad.ariaLabel = t("padLabel");
  pad.replaceChildren(alphabetSwitch(app), modelInUse(app), ownModels(app));
  applySettings();

  app.addEventListener("settings", applySettings, { signal });
  pad.addEventListener("reading", () => readout.show(), { signal });
  pad.addEventListener("correct", ({ detail }) => offerToLearn(app, detail), { signal });
  document.addEventListener("keydown", (event) => container.hidden || onKey(event, pad), { signal });
  const unwatch = watch(() => readout.show());
  return {
    unmount() {
      listening.abort();
      unwatch();
    },
  };
}

/**
 * @param {App} app
 * @param {import("../../inkdigit.js").InkDigitEventMap["correct"]["detail"]} correction
 */
function offerToLearn(app, { symbol, text, strokes }) {
  const wasMisread = text !== symbol.text || symbol.status !== "ok";
  if (wasMisread) app.offerToLearn({ text, alphabet: app.alphabet, strokes });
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
