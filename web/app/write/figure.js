/** A reading in large figures, line by line, sized to fit. */

import { gapBefore } from "../../element/corrections.js";
import { h } from "../../element/dom.js";
import { isWellFormed } from "../../element/numerals.js";

/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {import("../../element/numerals.js").Format} Format */
/** @typedef {import("../../inkdigit.js").NumberReading} NumberReading */

/** Roman capitals and Chinese characters are this much wider than digits. */
const LETTER_EXTRA = 0.75;

/**
 * @param {import("../../inkdigit.js").Reading} reading
 * @param {Format} format
 */
export function figure({ numbers }, format) {
  const parts = numbers.flatMap((number, index) => [gapBefore(numbers, index), ...spell(number, format)]);
  const element = h("p", { class: "figure" }, parts);
  element.normalize();
  const lines = `${element.textContent}`.split("\n");
  element.style.setProperty("--lines", `${lines.length}`);
  element.style.setProperty("--columns", `${Math.max(...lines.map(widthInDigits))}`);
  return element;
}

/**
 * A best guess is never shown as if it were a reading.
 * @param {NumberReading} number
 * @param {Format} format
 * @returns {Child[]}
 */
function spell({ status, text, value, symbols }, format) {
  if (status === "ok") {
    const showsValue = format.alphabet === "roman" && value !== null;
    return [text, showsValue && h("span", { class: "worth" }, ` = ${value}`)];
  }
  if (symbols.every((symbol) => symbol.status === "ok")) {
    return [unclear(isWellFormed(text, format) ? "?" : `${text}?`)];
  }
  return symbols.map((symbol) => (symbol.status === "ok" ? symbol.text : unclear("?")));
}

/** @param {string} text */
export function unclear(text) {
  return h("span", { class: "unclear" }, text);
}

/** @param {string} line */
function widthInDigits(line) {
  return line.length + LETTER_EXTRA * (line.match(/\p{L}/gu)?.length ?? 0);
}
