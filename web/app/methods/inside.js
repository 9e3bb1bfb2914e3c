/** The inside view: what each method computes from one symbol of the drawing. */

import { symbolsOf } from "../../element/corrections.js";
import { strokesOfSymbol } from "../../element/geometry.js";
import { call, read } from "../../runtime/client.js";
import { h, segmented } from "../kit.js";
import { live } from "./live.js";
import { panels } from "./panels.js";
import { t } from "./strings.js";

/** @typedef {import("../../element/geometry.js").Stroke} Stroke */

export function insideView() {
  /** @type {Stroke[]} */
  let drawing = [];
  /** @type {Stroke[]} */
  let symbol = [];

  const sections = panels().map(({ name, method, params, draw, controls }) => {
    const figure = live("", async (signal) =>
      draw(await call(`methods.${method}`, { ...params, strokes: symbol }, { signal })),
    );
    const element = h(
      "section",
      { class: "card stack", "data-panel": name },
      h("h2", null, t(`${name}.title`)),
      h("p", { class: "muted small" }, t(`${name}.text`)),
      controls && h("div", { class: "controls" }, controls(figure.refresh)),
      figure.element,
    );
    return { element, refresh: figure.refresh };
  });
  const body = h(
    "div",
    { class: "panels", hidden: true },
    sections.map(({ element }) => element),
  );

  /** @param {Stroke[]} strokes */
  function lookAt(strokes) {
    symbol = strokes;
    body.hidden = !strokes.length;
    if (strokes.length) for (const section of sections) section.refresh();
  }

  const picker = live("picker", async (signal) => {
    const strokes = drawing;
    const symbols = symbolsOf(await read({ strokes }, { signal }));
    const boxes = symbols.map(({ box }) => box);
    const groups = boxes.map((box) => strokesOfSymbol(strokes, box, boxes));
    lookAt(groups.length > 1 ? groups[groups.length - 1] : strokes);
    if (!strokes.length) return [h("p", { class: "empty-state muted" }, t("drawFirst"))];
    if (groups.length < 2) return [];
    const options = symbols.map(({ text }, value) => ({ value, label: text }));
    const choice = segmented(t("symbol"), options, groups.length - 1, (index) => lookAt(groups[index]));
    return [h("div", { class: "row" }, h("span", { class: "muted small" }, t("symbol")), choice)];
  });

  return {
    element: h("div", { class: "inside" }, picker.element, body),
    /** @param {Stroke[]} strokes */
    update(strokes) {
      drawing = strokes;
      picker.refresh();
    },
  };
}
