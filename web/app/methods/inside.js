/** The inside view: what each method computes from one symbol of the drawing. */

import { strokesOfSymbol } from "../../element/geometry.js";
import { call, read } from "../../runtime/client.js";
import { h, hint, live, symbolsOf } from "../kit.js";
import { namedChoice, panels } from "./panels.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Stroke} Stroke */

/** @returns {import("./view.js").Page} */
export function insideView() {
  /** @type {Stroke[]} */
  let drawing = [];
  /** @type {Stroke[]} */
  let symbol = [];

  const sections = panels().map(({ name, method, params, draw, controls }) => {
    const figure = live("", async (signal) =>
      draw(await call(`methods.${method}`, { ...params, strokes: symbol }, { signal })),
    );
    /** @param {object} changes */
    const adjust = (changes) => {
      params = { ...params, ...changes };
      figure.refresh();
    };
    const element = h(
      "section",
      { class: "card stack", "data-panel": name },
      h("h2", null, t(`${name}.title`)),
      hint(t(`${name}.text`)),
      controls && h("div", { class: "controls" }, controls(adjust)),
      figure.element,
    );
    return { element, refresh: figure.refresh };
  });
  const body = h("div", { class: "panels", hidden: true }, ...sections.map(({ element }) => element));

  /** @param {Stroke[]} strokes */
  function lookAt(strokes) {
    symbol = strokes;
    body.hidden = !strokes.length;
    if (strokes.length) for (const section of sections) section.refresh();
  }

  const picker = live("picker", async (signal) => {
    const strokes = drawing;
    const symbols = symbolsOf(await read({ strokes }, { signal }));
    if (symbols.length < 2) {
      lookAt(strokes);
      return strokes.length ? [] : [h("p", { class: "empty-state muted" }, t("drawFirst"))];
    }
    const pick = (/** @type {number} */ index) => lookAt(strokesOfSymbol(strokes, symbols[index], symbols));
    const [texts, last] = [symbols.map(({ text }) => text), symbols.length - 1];
    pick(last);
    return [namedChoice(t("symbol"), texts, last, pick)];
  });

  return {
    element: h("div", { class: "inside" }, picker.element, body),
    update(strokes) {
      drawing = strokes;
      picker.refresh();
    },
  };
}
