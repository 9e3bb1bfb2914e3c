/** The inside view: what the line network makes of the drawing, and each method of one of its symbols. */

import { strokesOfSymbol } from "../../element/geometry.js";
import { call, read } from "../../runtime/client.js";
import { h, hint, live, symbolsOf } from "../kit.js";
import { namedChoice, panels } from "./panels.js";
import { t } from "./strings.js";
import { strip } from "./strip.js";

/** @typedef {import("../../inkdigit.js").Stroke} Stroke */

/** @returns {import("./view.js").Page} */
export function insideView() {
  /** @type {Stroke[]} */
  let drawing = [];
  /** @type {Stroke[]} */
  let symbol = [];
  /** @type {Stroke[]} */
  let firstLine = [];

  const line = live("", async (signal) =>
    strip(await call("methods.line", { strokes: firstLine }, { signal })),
  );
  const lineSection = section("line", line.element);
  lineSection.hidden = true;

  const sections = panels().map(({ name, method, params, draw, controls }) => {
    const figure = live("", async (signal) =>
      draw(await call(`methods.${method}`, { ...params, strokes: symbol }, { signal })),
    );
    /** @param {object} changes */
    const adjust = (changes) => {
      params = { ...params, ...changes };
      figure.refresh();
    };
    const settings = controls && h("div", { class: "controls" }, controls(adjust));
    const element = section(name, settings, figure.element);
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
    const reading = await read({ strokes }, { signal });
    const symbols = symbolsOf(reading);
    const later = reading.numbers.filter((number) => number.line > 0).flatMap((number) => number.symbols);
    const below = new Set(later.flatMap((each) => strokesOfSymbol(strokes, each, symbols)));
    firstLine = strokes.filter((stroke) => !below.has(stroke));
    lineSection.hidden = firstLine.length === 0;
    if (firstLine.length) line.refresh();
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
    element: h("div", { class: "inside" }, lineSection, picker.element, body),
    update(strokes) {
      drawing = strokes;
      picker.refresh();
    },
  };
}

/**
 * @param {string} name
 * @param {...(Element | undefined)} content
 */
function section(name, ...content) {
  const words = [h("h2", null, t(`${name}.title`)), hint(t(`${name}.text`))];
  return h("section", { class: "card stack", "data-panel": name }, words, content);
}
