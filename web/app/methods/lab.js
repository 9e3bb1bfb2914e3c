/** The Roman noise lab: train the 77-15-10 network here, and try it on noisy or edited numerals. */

import { call } from "../../runtime/client.js";
import { announce, h, segmented } from "../kit.js";
import { board } from "./board.js";
import { chart } from "./chart.js";
import { pixels } from "./figures.js";
import { failure, live, slider } from "./live.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Training
 * @property {number[][]} patterns the templates that it began with
 * @property {{phase: number, error: number, rate: number}[]} steps
 * @property {Record<string, number>[]} levels each a `sigma`, with the error of each reader
 * @property {object} [weights] once it has finished
 */

const READERS = ["clean", "noisy", "limit"];
const PHASES = [0, 1, 2];

/** Kept outside the view, so that a change of language loses nothing. */
const state = {
  /** @type {{numerals: string[], columns: number, patterns: number[][]} | undefined} */
  templates: undefined,
  /** @type {Training | undefined} */
  training: undefined,
  /** @type {number[]} */
  cells: [],
  numeral: 7,
  sigma: 0.3,
  noiseSeed: 0,
  runs: 0,
};

export function noiseLab() {
  let controller = new AbortController();
  let isOpen = false;
  const lab = live("lab", async () => {
    state.templates ??= await call("methods_lab.templates", {});
    const { numerals, columns, patterns } = /** @type {NonNullable<typeof state.templates>} */ (
      state.templates
    );
    if (!state.cells.length) state.cells.push(...patterns[state.numeral]);

    const charts = curves();
    const problem = h("div");
    const again = h("button", { class: "button primary", onclick: train }, t("trainAgain"));
    const trial = tryOut(numerals, columns, patterns, train);

    async function train() {
      controller.abort();
      controller = new AbortController();
      const { signal } = controller;
      /** @type {Training} */
      const training = { patterns: structuredClone(patterns), steps: [], levels: [] };
      state.training = training;
      problem.replaceChildren();
      again.textContent = t("training");
      trial.refresh();
      /** @param {any} progress */
      const onProgress = ({ steps = [], level }) => {
        training.steps.push(...steps);
        if (level) training.levels.push(level);
        charts.draw();
      };
      try {
        training.weights = await call(
          "methods_lab.train",
          { patterns, seed: state.runs++ },
          { signal, onProgress },
        );
        trial.refresh();
        announce(t("trained", { steps: training.steps.length }));
      } catch (error) {
        if (!signal.aborted) problem.append(failure(/** @type {Error} */ (error), train));
      }
      if (!signal.aborted) again.textContent = t("trainAgain");
    }

    charts.draw();
    if (state.training?.weights) trial.refresh();
    else train();
    const heading = h("div", { class: "row spread" }, h("p", { class: "muted" }, t("labText")), again);
    return [heading, problem, charts.element, trial.element];
  });

  return {
    element: lab.element,
    open() {
      if (!isOpen) lab.refresh();
      isOpen = true;
    },
    close: () => controller.abort(),
  };
}

function curves() {
  const errors = chart(t("errorCurve"), { logarithmic: true });
  const rates = chart(t("rateCurve"));
  const noise = chart(t("noiseCurve"), { unit: "%" });
  let frame = 0;

  function redraw() {
    const { steps = [], levels = [] } = state.training ?? {};
    /** @param {"error" | "rate"} key */
    const byPhase = (key) =>
      PHASES.map((phase) => ({
        name: t(`phase${phase}`),
        points: steps.flatMap((step, index) => (step.phase === phase ? [point(index, step[key])] : [])),
      }));
    errors.draw(byPhase("error"));
    rates.draw(byPhase("rate"));
    noise.draw(
      READERS.map((name) => ({
        name: t(name),
        points: levels.map((level) => point(level.sigma, 100 * level[name])),
      })),
    );
  }

  return {
    element: h("div", { class: "grid" }, errors.element, rates.element, noise.element),
    draw() {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(redraw);
    },
  };
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
const point = (x, y) => [x, y];

/**
 * The editable grid, the same with noise, and what each reader takes it for.
 * @param {string[]} numerals
 * @param {number} columns
 * @param {number[][]} patterns
 * @param {() => unknown} train
 */
function tryOut(numerals, columns, patterns, train) {
  const result = live("result", async (signal) => {
    const { training, cells, sigma, noiseSeed: seed } = state;
    if (!training?.weights) return [h("p", { class: "muted" }, t("training"))];
    const params = { patterns: training.patterns, weights: training.weights, cells, sigma, seed };
    /** @type {{cells: number[], answers: Record<string, number>}} */
    const { cells: noisy, answers } = await call("methods_lab.answer", params, { signal });
    const rows = Array.from({ length: noisy.length / columns }, (_, row) =>
      noisy.slice(row * columns, (row + 1) * columns).map((value) => 100 * Math.min(Math.max(value, 0), 1)),
    );
    const verdicts = READERS.map((name) =>
      h(
        "div",
        { "data-reader": name },
        h("dt", null, t(name)),
        h("dd", { class: "figure" }, numerals[answers[name]]),
      ),
    );
    return [pixels(rows), h("dl", { class: "verdicts" }, verdicts)];
  });

  const keep = h("button", { class: "button small", onclick: keepAsTemplate });
  const grid = board(state.cells, columns, edited);

  function edited() {
    keep.textContent = t("keep", { numeral: numerals[state.numeral] });
    keep.disabled = String(state.cells) === String(patterns[state.numeral]);
    result.refresh();
  }

  function keepAsTemplate() {
    patterns[state.numeral] = [...state.cells];
    train();
  }

  /** @param {number} numeral */
  function choose(numeral) {
    state.numeral = numeral;
    Object.assign(state.cells, patterns[numeral]);
    grid.render();
    edited();
  }

  /** @param {Partial<typeof state>} changes */
  function renoise(changes) {
    Object.assign(state, changes);
    result.refresh();
  }

  const options = numerals.map((label, value) => ({ value, label }));
  const amount = slider(t("sigma"), { min: 0, max: 1, step: 0.05, value: state.sigma }, (sigma) =>
    renoise({ sigma }),
  );
  const shuffle = h(
    "button",
    { class: "button small", onclick: () => renoise({ noiseSeed: state.noiseSeed + 1 }) },
    t("newNoise"),
  );
  const element = h(
    "section",
    { class: "card stack" },
    h("h2", null, t("tryTitle")),
    h("p", { class: "muted small" }, t("tryText")),
    h(
      "div",
      { class: "trial" },
      h(
        "div",
        { class: "stack" },
        segmented(t("numeral"), options, state.numeral, choose),
        grid.element,
        h("div", null, keep),
      ),
      h("div", { class: "stack" }, h("div", { class: "noise" }, amount.element, shuffle), result.element),
    ),
  );
  return { element, refresh: edited };
}
