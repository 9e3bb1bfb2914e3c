/** The Roman noise lab: train the 77-15-10 network here, and watch its curves. */

import { call } from "../../runtime/client.js";
import { announce, button, chart, failure, h, live } from "../kit.js";
import { t } from "./strings.js";
import { READERS, resetTryOut, tryOut } from "./try-out.js";

/** @typedef {{numerals: string[], columns: number, patterns: number[][]}} Templates */

/**
 * @typedef {object} Training
 * @property {number[][]} patterns the templates that it began with
 * @property {{phase: number, error: number, rate: number}[]} steps
 * @property {Record<string, number>[]} levels each a `sigma`, with the error of each reader
 * @property {object} [weights] once it has finished
 */

const PHASES = ["phase.clean", "phase.noisy", "phase.cleanAgain"];

// Kept outside the view, so that a change of language loses nothing.
/** @type {Templates | undefined} */
let keptTemplates;
/** @type {Training | undefined} */
let latest;
let runs = 0;

/** @returns {import("./view.js").Page} */
export function noiseLab() {
  let running = new AbortController();

  const lab = live("lab", async () => {
    /** @type {Templates} */
    const templates = keptTemplates ?? (await call("methods_lab.templates"));
    keptTemplates = templates;
    const charts = curves();
    const problem = h("div");
    const again = button(t("trainAgain"), train, { look: "primary" });
    const trial = tryOut(templates, () => latest, train);

    async function train() {
      running.abort();
      running = new AbortController();
      const { signal } = running;
      /** @type {Training} */
      const training = { patterns: structuredClone(templates.patterns), steps: [], levels: [] };
      latest = training;
      problem.replaceChildren();
      again.textContent = t("training");
      trial.refresh();
      /** @param {{steps?: Training["steps"], level?: Record<string, number>}} progress */
      const onProgress = ({ steps = [], level }) => {
        training.steps.push(...steps);
        if (level) training.levels.push(level);
        charts.draw(training);
      };
      try {
        const params = { patterns: training.patterns, seed: runs++ };
        training.weights = await call("methods_lab.train", params, { signal, onProgress });
        trial.refresh();
        announce(t("trained", { steps: training.steps.length }));
      } catch (error) {
        if (!signal.aborted) problem.append(failure(/** @type {Error} */ (error), train));
      }
      if (!signal.aborted) again.textContent = t("trainAgain");
    }

    charts.draw(latest ?? { steps: [], levels: [] });
    if (latest?.weights) trial.refresh();
    else train();
    const actions = h("div", { class: "row" }, button(t("reset"), reset), again);
    const heading = h("div", { class: "row spread" }, h("p", { class: "muted" }, t("labText")), actions);
    return [heading, problem, charts.element, trial.element];
  });

  function reset() {
    running.abort();
    keptTemplates = latest = undefined;
    runs = 0;
    resetTryOut();
    lab.refresh();
  }

  return {
    element: lab.element,
    update() {
      if (!lab.element.hasChildNodes()) lab.refresh();
    },
    close() {
      lab.cancel();
      running.abort();
    },
  };
}

function curves() {
  const errors = chart(t("errorCurve"), { logarithmic: true });
  const rates = chart(t("rateCurve"));
  const noise = chart(t("noiseCurve"), { unit: "%" });
  let frame = 0;

  /** @param {Pick<Training, "steps" | "levels">} training */
  function redraw({ steps, levels }) {
    /** @param {"error" | "rate"} measure */
    const byPhase = (measure) =>
      PHASES.map((name, phase) => ({
        name: t(name),
        points: steps.flatMap((step, index) => (step.phase === phase ? [[index, step[measure]]] : [])),
      }));
    const byReader = READERS.map((name) => ({
      name: t(name),
      points: levels.map((level) => [level.sigma, 100 * level[name]]),
    }));
    errors.draw(byPhase("error"));
    rates.draw(byPhase("rate"));
    noise.draw(byReader);
  }

  const cards = [errors, rates, noise].map(({ element }) => h("div", { class: "card" }, element));
  return {
    element: h("div", { class: "curves" }, cards),
    /** @type {typeof redraw} once a frame, however often it is called */
    draw(training) {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => redraw(training));
    },
  };
}
