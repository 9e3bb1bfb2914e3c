/** Every digit model answers the same drawing, and any of them can be chosen for the whole page. */

import { call, listModels } from "../../runtime/client.js";
import { h, hint, live, modelInUse, percent, showChoice } from "../kit.js";
import { strings, t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Stroke} Stroke */

/** Stands for no choice of model: the reader then uses all that it has. */
const DEFAULT = { name: "default", bytes: 0, labels: [], own: false };

/**
 * @param {import("../app.js").App} app
 * @returns {import("./view.js").Page}
 */
export function comparison(app) {
  /** @type {Stroke[]} */
  let strokes = [];
  /** @type {ReturnType<typeof live>[]} */
  let answers = [];

  const chosen = () => app.numerals === "digits" && (app.model ?? DEFAULT.name);
  const list = live("models", async () => {
    const cards = (await listModels()).filter(
      ({ alphabet, own }) => alphabet === "digits" || (own && alphabet !== "roman"),
    );
    const models = [DEFAULT, ...cards];
    const optionOf = (/** @type {{name: string}} */ model) => (model === DEFAULT ? undefined : model.name);
    answers = models.map((model) =>
      live("answer", (signal) => timedAnswer(strokes, optionOf(model), signal)),
    );
    for (const answer of answers) answer.refresh();
    return models.map((model, index) => {
      const onchange = () => app.use(app.numerals === "digits" ? app.alphabet : "digits", optionOf(model));
      return modelCard(model, answers[index].element, { checked: model.name === chosen(), onchange });
    });
  });
  const markChosen = () => showChoice(list.element, chosen());
  app.addEventListener("settings", markChosen);

  const group = h("div", { role: "radiogroup", "aria-label": t("choose") }, list.element);
  return {
    element: h("div", { class: "stack" }, modelInUse(app), group, hint(t("compareNote"))),
    update(drawn) {
      strokes = drawn;
      for (const part of answers.length ? answers : [list]) part.refresh();
    },
    close: () => app.removeEventListener("settings", markChosen),
  };
}

/**
 * @param {import("../../inkdigit.js").ModelCard} model
 * @param {Element} answer
 * @param {{checked: boolean, onchange: () => void}} choice
 */
function modelCard({ name, bytes, description }, answer, choice) {
  const radio = h("input", { type: "radio", name: "methods-model", value: name, ...choice });
  const size = bytes > 0 && h("span", { class: "muted small" }, `${Math.round(bytes / 1000)} kB`);
  const about = `about.${name}` in strings.en ? t(`about.${name}`) : description;
  const label = h("label", null, radio, h("b", null, bytes ? name : t("defaultModel")), size);
  return h("div", { class: "card model", "data-model": name }, label, answer, hint(about));
}

/**
 * @param {Stroke[]} strokes
 * @param {string | undefined} model
 * @param {AbortSignal} signal
 */
async function timedAnswer(strokes, model, signal) {
  if (!strokes.length) return [h("p", { class: "figure muted" }, "–")];
  const { reading, milliseconds } = await call("methods.timed_read", { strokes, model }, { signal });
  const verdict =
    reading.status === "ok"
      ? h("span", { class: "chip good" }, percent(reading.confidence))
      : h("span", { class: "chip doubt" }, t("unsure"));
  const time = h("span", { class: "chip time" }, t("milliseconds", { time: milliseconds.toFixed(1) }));
  const style = { "--length": reading.text.length };
  return [
    h("p", { class: `figure ${reading.status}`, style }, reading.text || "–"),
    h("p", { class: "row" }, verdict, time),
  ];
}
