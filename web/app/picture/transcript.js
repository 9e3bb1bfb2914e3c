/** A reading twice over: as text, and as a box on each symbol of the picture. Either can be tapped. */

import { h, keyedList } from "../kit.js";
import { placement } from "./cropper.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("../../inkdigit.js").NumberReading} NumberReading */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {{symbol: SymbolReading, isDoubtful: boolean}} Shown */

const BOXES_PER_FRAME = 100;
const LINES_PER_FRAME = 10;

/**
 * @param {string} name the picture's
 * @param {(symbol: SymbolReading, anchor: Element) => void} ontap
 */
export function createTranscript(name, ontap) {
  const text = h("ol", { class: "transcript", "aria-label": t("transcript", { name }) });
  const boxes = h("div", { class: "overlay", "aria-hidden": "true" });
  /** A symbol's box and its button light up together. @type {WeakMap<SymbolReading, Record<string, Element>>} */
  const twins = new WeakMap();
  /** @type {Box} */
  let stage = [0, 0, 1, 1];

  /**
   * @param {"div" | "button"} tag
   * @param {Shown} shown
   * @param {Record<string, unknown>} attributes
   */
  function twin(tag, { symbol, isDoubtful }, attributes) {
    const light = (/** @type {boolean} */ isLit) => () => {
      for (const each of Object.values(twins.get(symbol) ?? {})) each.classList.toggle("lit", isLit);
    };
    /** @type {HTMLElement} */
    const element = h(tag, {
      ...attributes,
      class: isDoubtful && "doubtful",
      onclick: () => ontap(symbol, element),
      onpointerenter: light(true),
      onpointerleave: light(false),
      onfocus: light(true),
      onblur: light(false),
    });
    twins.set(symbol, { ...twins.get(symbol), [tag]: element });
    return element;
  }

  const showBoxes = keyedList(boxes, {
    perFrame: BOXES_PER_FRAME,
    keyOf: (/** @type {Shown} */ shown) => shown.symbol,
    make(shown) {
      const { text, box } = shown.symbol;
      const element = twin("div", shown, { "data-text": text, style: placement(box, stage) });
      return { element, update: ({ isDoubtful }) => element.classList.toggle("doubtful", isDoubtful) };
    },
  });

  /** @param {Shown} shown */
  function symbolButton(shown) {
    const element = twin("button", shown, {
      "aria-label": shown.isDoubtful && t("doubtful", { text: shown.symbol.text }),
    });
    element.append(shown.symbol.text);
    return element;
  }

  const showLines = keyedList(text, {
    perFrame: LINES_PER_FRAME,
    keyOf: (/** @type {NumberReading[]} */ line) => JSON.stringify(line),
    make(line) {
      const numbers = line.map((number) =>
        h("span", { class: "number" }, shownSymbols(number).map(symbolButton)),
      );
      return {
        element: h(
          "li",
          null,
          numbers.flatMap((number) => [number, " "]),
        ),
      };
    },
  });

  /**
   * @param {NumberReading[]} numbers
   * @param {Box} within the part of the picture that is on the stage; show no numbers before changing it
   */
  function show(numbers, within) {
    stage = within;
    showBoxes(numbers.flatMap(shownSymbols));
    showLines(linesOf(numbers));
    text.hidden = numbers.length === 0;
  }
  return { text, boxes, show };
}

/** @param {NumberReading[]} numbers */
export function linesOf(numbers) {
  /** @type {NumberReading[][]} */
  const lines = [];
  for (const number of numbers) {
    if (lines.at(-1)?.[0].line !== number.line) lines.push([]);
    lines[lines.length - 1].push(number);
  }
  return lines;
}

/**
 * A number can be doubtful as a whole (1.2.3) with every symbol clear; then all of them are marked.
 * @param {NumberReading} number
 * @returns {Shown[]}
 */
function shownSymbols({ status, symbols }) {
  const isWholeDoubtful = status !== "ok" && symbols.every((symbol) => symbol.status === "ok");
  return symbols.map((symbol) => ({ symbol, isDoubtful: isWholeDoubtful || symbol.status !== "ok" }));
}
