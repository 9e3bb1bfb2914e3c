/** How new symbols are told apart: by nearest neighbours, or by a BP network trained here. */

import { call } from "../../runtime/client.js";
import { h, segmented, svg, toast } from "../kit.js";
import { attempt, saveSettings } from "./edits.js";
import { STORED } from "./hooks.js";
import { button, bySymbol, causeOf, refill } from "./parts.js";
import { isNewSymbol } from "./starters.js";
import { t } from "./strings.js";

const USUAL_NOISE = 0.2;
const [WIDTH, HEIGHT] = [300, 90];

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @returns {import("./parts.js").Panel}
 */
export function methodPanel(set) {
  let showing = set.method;
  /** @type {AbortController | null} */
  let training = null;
  const choice = h("div");
  const explanation = h("p", { class: "muted small" });
  const level = h("output");
  const noise = h("input", { type: "range", min: 0, max: 0.5, step: 0.05, oninput: render });
  noise.value = `${set.noise ?? USUAL_NOISE}`;
  const curve = svg("polyline");
  const plot = { class: "loss", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img" };
  const state = h("p", { class: "muted small" });
  const action = h("div");
  const workshop = h(
    "div",
    { class: "stack" },
    h("label", { class: "field" }, h("span", null, t("noise"), " ", level), noise),
    svg("svg", { ...plot, "aria-label": t("lossCurve") }, curve),
    h("div", { class: "row spread footer" }, state, action),
  );

  /** @param {"knn" | "bp"} method */
  function choose(method) {
    showing = method;
    training?.abort();
    if (method === "knn" && set.method !== "knn") attempt(() => saveSettings(set, { method }));
    render();
  }

  async function train() {
    training = new AbortController();
    const { signal } = training;
    const settings = { method: /** @type {const} */ ("bp"), noise: Number(noise.value) };
    /** @type {{done: number, loss: number}[]} */
    const steps = [];
    /** @param {{done: number, loss: number}} step */
    const onProgress = (step) => {
      steps.push(step);
      curve.setAttribute("points", pointsOf(steps));
      state.textContent = t("loss", { loss: step.loss.toFixed(3) });
    };
    render();
    try {
      await call("teach.train", { model: STORED + set.name, noise: settings.noise }, { signal, onProgress });
      await saveSettings(set, settings);
      toast(t("trained"));
    } catch (error) {
      state.textContent = signal.aborted ? t("trainingCancelled") : causeOf(error);
    }
    training = null;
    render();
  }

  function render() {
    const isPending = showing === "bp" && set.method !== "bp";
    explanation.textContent = `${t(`about.${showing}`)} ${isPending ? t("trainToUse") : ""}`;
    workshop.hidden = showing !== "bp";
    level.textContent = Number(noise.value).toFixed(2);
    noise.disabled = training !== null;
    const control = training
      ? button(t("cancel"), () => training?.abort(), { picture: "stop" })
      : button(t("train"), train, { picture: "play" });
    control.dataset.key = "training";
    refill(action, control);
  }

  function showChoice() {
    const options = /** @type {const} */ (["knn", "bp"]).map((value) => ({
      value,
      label: t(`method.${value}`),
    }));
    refill(choice, segmented(t("method"), options, showing, choose));
  }

  showChoice();
  const element = h(
    "section",
    { class: "card stack method" },
    h("h3", null, t("method")),
    choice,
    explanation,
    workshop,
  );
  return {
    element,
    update(latest) {
      if (latest.method !== set.method && latest.method !== showing) {
        showing = latest.method;
        showChoice();
      }
      set = latest;
      const taught = [...bySymbol(set)].filter(([label, drawn]) => drawn.length && isNewSymbol(set, label));
      element.hidden = taught.length < 2;
      render();
    },
    close: () => training?.abort(),
  };
}

/**
 * The loss on a logarithmic scale, which keeps the slow end of training visible.
 * @param {{done: number, loss: number}[]} steps
 */
function pointsOf(steps) {
  const logs = steps.map(({ loss }) => Math.log(loss + 1e-6));
  const top = Math.max(...logs);
  const range = Math.max(top - Math.min(...logs), 2);
  return steps
    .map(({ done }, at) => `${done * WIDTH},${(0.05 + (0.9 * (top - logs[at])) / range) * HEIGHT}`)
    .join(" ");
}
