/** Every digit model answers the same drawing, and any of them can be chosen for the whole page. */

import { call, listModels } from "../../runtime/client.js";
import { h, percent } from "../kit.js";
import { live } from "./live.js";
import { t } from "./strings.js";

/** @typedef {import("../../element/geometry.js").Stroke} Stroke */
/** @typedef {import("../../inkdigit.js").ModelCard} Card */

const DEFAULT_MODEL = "cnn";

/** @param {import("../app.js").App} app */
export function comparison(app) {
  /** @type {Stroke[]} */
  let strokes = [];
  /** @type {ReturnType<typeof modelCard>[]} */
  let cards = [];

  const list = live("models", async () => {
    const models = (await listModels()).filter(({ alphabet }) => alphabet === "digits");
    models.sort((a, b) => Number(b.name === DEFAULT_MODEL) - Number(a.name === DEFAULT_MODEL));
    cards = models.map((model) => modelCard(model, app, () => strokes));
    markChosen();
    for (const card of cards) card.refresh();
    return cards.map((card) => card.element);
  });

  function markChosen() {
    const chosen = app.alphabet === "digits" && (app.model ?? DEFAULT_MODEL);
    for (const card of cards) card.radio.checked = card.radio.value === chosen;
  }
  app.addEventListener("settings", markChosen);

  return {
    element: h(
      "div",
      { class: "stack" },
      h("div", { role: "radiogroup", "aria-label": t("choose") }, list.element),
      h("p", { class: "muted small" }, t("compareNote")),
    ),
    /** @param {Stroke[]} drawn */
    update(drawn) {
      strokes = drawn;
      for (const part of cards.length ? cards : [list]) part.refresh();
    },
    close: () => app.removeEventListener("settings", markChosen),
  };
}

/**
 * @param {Card} model
 * @param {import("../app.js").App} app
 * @param {() => Stroke[]} currentStrokes
 */
function modelCard({ name, bytes, description }, app, currentStrokes) {
  const answer = live("answer", async (signal) => {
    const strokes = currentStrokes();
    if (!strokes.length) return [h("p", { class: "figure muted" }, "–")];
    const { reading, milliseconds } = await call("methods.timed_read", { strokes, model: name }, { signal });
    const isSure = reading.status === "ok";
    return [
      h("p", { class: `figure ${reading.status}` }, reading.text || "–"),
      h(
        "p",
        { class: "row" },
        h(
          "span",
          { class: isSure ? "chip good" : "chip doubt" },
          isSure ? percent(reading.confidence) : t("unsure"),
        ),
        h("span", { class: "chip time" }, t("milliseconds", { time: milliseconds.toFixed(1) })),
      ),
    ];
  });
  const radio = h("input", { type: "radio", name: "methods-model", value: name });
  radio.addEventListener("change", () => {
    app.useModel(name === DEFAULT_MODEL ? undefined : name);
    app.setAlphabet("digits");
  });
  const known = t(`about.${name}`) !== `about.${name}`;
  const element = h(
    "div",
    { class: "card model", "data-model": name },
    h(
      "label",
      null,
      radio,
      h("b", null, name),
      h("span", { class: "muted small" }, `${Math.round(bytes / 1000)} kB`),
    ),
    answer.element,
    h("p", { class: "muted small" }, known ? t(`about.${name}`) : description),
  );
  return { element, radio, refresh: answer.refresh };
}
