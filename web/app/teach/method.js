/** How new symbols are told apart: by nearest neighbours, or by a BP network trained here. */

import { call } from "../../runtime/client.js";
import { modelOf } from "../../runtime/store-names.js";
import { button, chart, h, hint, icon, segmented, showChoice, slider, toast } from "../kit.js";
import { saveSettings } from "./edits.js";
import { attempt, bySymbol, card, causeOf } from "./parts.js";
import { isNewSymbol } from "./starters.js";
import { t } from "./strings.js";

const METHODS = /** @type {const} */ (["knn", "bp"]);
const NOISE = { min: 0, max: 0.5, step: 0.05, value: 0.2 };

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @returns {import("./parts.js").Panel}
 */
export function methodPanel(set) {
  /** The network becomes the set's method only once it is trained. */
  let showing = set.method;
  /** @type {AbortController | null} */
  let training = null;

  const options = METHODS.map((value) => ({ value, label: t(`method.${value}`) }));
  const choice = segmented(t("method"), options, showing, choose);
  const explanation = hint();
  const noise = slider(t("noise"), { ...NOISE, value: set.noise ?? NOISE.value });
  const curve = chart(t("lossCurve"), { logarithmic: true });
  curve.element.hidden = true;
  const state = hint();
  const action = button("", () => (training ? training.abort() : train()));
  const footer = h("div", { class: "row spread footer" }, state, action);
  const workshop = h("div", { class: "stack" }, noise.element, curve.element, footer);
  const element = card("method", t("method"), choice, explanation, workshop);

  /** @param {(typeof METHODS)[number]} method */
  function choose(method) {
    showing = method;
    training?.abort();
    if (method === "knn" && set.method !== "knn") attempt(() => saveSettings(set, { method }));
    render();
  }

  async function train() {
    training = new AbortController();
    const { signal } = training;
    const level = noise.input.valueAsNumber;
    /** @type {number[][]} */
    const points = [];
    /** @param {{done: number, loss: number}} step */
    const onProgress = ({ done, loss }) => {
      points.push([100 * done, loss]);
      curve.element.hidden = false;
      curve.draw([{ points }]);
      state.textContent = t("loss", { loss: loss.toFixed(3) });
    };
    render();
    try {
      await call("teach.train", { model: modelOf(set), noise: level }, { signal, onProgress });
      await saveSettings(set, { method: "bp", noise: level });
      toast(t("trained"));
    } catch (error) {
      state.textContent = signal.aborted ? t("trainingCancelled") : causeOf(error);
    }
    training = null;
    render();
  }

  function render() {
    const isPending = showing === "bp" && set.method !== "bp";
    showChoice(choice, showing);
    explanation.textContent = `${t(`about.${showing}`)} ${isPending ? t("trainToUse") : ""}`;
    workshop.hidden = showing !== "bp";
    noise.input.disabled = training !== null;
    action.replaceChildren(icon(training ? "stop" : "play"), t(training ? "cancel" : "train"));
  }

  return {
    element,
    update(latest) {
      if (latest.method !== set.method) showing = latest.method;
      set = latest;
      const taught = [...bySymbol(set)].filter(([label, drawn]) => drawn.length && isNewSymbol(set, label));
      element.hidden = taught.length < 2;
      render();
    },
    close: () => training?.abort(),
  };
}
