/** The lab's editable numeral, the same with noise, and what each reader takes it for. */

import { clamp } from "../../element/geometry.js";
import { call } from "../../runtime/client.js";
import { button, h, hint, live, segmented, slider } from "../kit.js";
import { board } from "./board.js";
import { FULL, pixels, rowsOf } from "./figures.js";
import { t } from "./strings.js";

/** @typedef {import("./lab.js").Templates} Templates */
/** @typedef {import("./lab.js").Training} Training */

export const READERS = ["clean", "noisy", "limit"];

const FIRST_STATE = { numeral: 7, cells: /** @type {number[]} */ ([]), sigma: 0.3, seed: 0 };
/** Kept outside the view, so that a change of language loses nothing. */
const state = { ...FIRST_STATE };

export function resetTryOut() {
  Object.assign(state, FIRST_STATE);
}

/**
 * @param {Templates} templates changed in place when a numeral is kept
 * @param {() => Training | undefined} latestTraining
 * @param {() => unknown} train
 */
export function tryOut(templates, latestTraining, train) {
  const { numerals, columns, patterns } = templates;
  if (!state.cells.length) state.cells = [...patterns[state.numeral]];
  const result = live("result", (signal) => verdicts(templates, latestTraining(), signal));
  const keep = button("", keepAsTemplate, { look: "small" });
  const grid = board(state.cells, columns, refresh);

  function refresh() {
    keep.textContent = t("keep", { numeral: numerals[state.numeral] });
    keep.disabled = state.cells.every((cell, index) => cell === patterns[state.numeral][index]);
    result.refresh();
  }

  function keepAsTemplate() {
    patterns[state.numeral] = [...state.cells];
    train();
  }

  /** @param {number} numeral */
  function choose(numeral) {
    Object.assign(state.cells, patterns[numeral]);
    grid.render();
    change({ numeral });
  }

  /** @param {Partial<typeof state>} changes */
  function change(changes) {
    Object.assign(state, changes);
    refresh();
  }

  const options = numerals.map((label, value) => ({ value, label }));
  const choice = segmented(t("numeral"), options, state.numeral, choose);
  const range = { min: 0, max: 1, step: 0.05, value: state.sigma };
  const amount = slider(t("sigma"), range, (sigma) => change({ sigma }));
  const shuffle = button(t("newNoise"), () => change({ seed: state.seed + 1 }), {
    look: "small",
    "data-repeats": true,
  });
  const halves = [
    h("div", { class: "stack" }, choice, grid.element, h("div", null, keep)),
    h("div", { class: "stack" }, h("div", { class: "noise" }, amount.element, shuffle), result.element),
  ];
  const heading = [h("h2", null, t("tryTitle")), hint(t("tryText"))];
  return {
    element: h("section", { class: "card stack" }, heading, h("div", { class: "trial" }, halves)),
    refresh,
  };
}

/** @type {(templates: Templates, training: Training | undefined, signal: AbortSignal) => Promise<Node[]>} */
async function verdicts({ numerals, columns }, training, signal) {
  if (!training?.weights) return [h("p", { class: "muted" }, t("training"))];
  const { cells, sigma, seed } = state;
  const params = { patterns: training.patterns, weights: training.weights, cells, sigma, seed };
  /** @type {{cells: number[], answers: Record<string, number>}} */
  const { cells: noisy, answers } = await call("methods_lab.answer", params, { signal });
  const levels = noisy.map((value) => FULL * clamp(value, 0, 1));
  const items = READERS.map((name) =>
    h("div", null, h("dt", null, t(name)), h("dd", { class: "figure" }, numerals[answers[name]])),
  );
  return [pixels(rowsOf(levels, columns)), h("dl", { class: "verdicts" }, items)];
}
