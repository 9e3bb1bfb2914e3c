/** A reading in large figures, line by line, sized to fit. */

import { gapBefore } from "../../element/corrections.js";
import { h } from "../../element/dom.js";
import { isWellFormed } from "../../element/numerals.js";
import { t } from "../strings.js";
import { setResult, setSum } from "./sum.js";

/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {import("../../element/numerals.js").Format} Format */
/** @typedef {import("../../inkdigit.js").NumberReading} NumberReading */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

/** Roman capitals and Chinese characters are this much wider than digits, and operators with their spaces more. */
const LETTER_EXTRA = 0.75;
const OPERATOR_EXTRA = 1.1;
/** A stacked fraction is this much higher than a line. */
const FRACTION_EXTRA = 0.4;

/**
 * @param {import("../../inkdigit.js").Reading} reading
 * @param {Format} format
 */
export function figure({ numbers }, format) {
  const spell = format.alphabet === "math" ? spellSum : spellNumber;
  const parts = numbers.flatMap((number, index) => [gapBefore(numbers, index), ...spell(number, format)]);
  const element = h("p", { class: "figure" }, parts);
  element.normalize();
  const lines = `${element.textContent}`.split("\n");
  const height = lines.length * (element.querySelector(".fraction") ? 1 + FRACTION_EXTRA : 1);
  element.style.setProperty("--lines", `${height}`);
  element.style.setProperty("--columns", `${Math.max(...lines.map(widthInDigits))}`);
  return element;
}

/**
 * A best guess is never shown as if it were a reading.
 * @param {NumberReading} number
 * @param {Format} format
 * @returns {Child[]}
 */
function spellNumber({ status, text, value, symbols }, format) {
  if (status === "ok") {
    const showsValue = format.alphabet === "roman" && value !== null;
    return [text, showsValue && h("span", { class: "worth" }, ` = ${value}`)];
  }
  if (symbols.every(isOk)) return [unclear(isWellFormed(text, format) ? "?" : `${text}?`)];
  return symbols.map(spellSymbol);
}

/**
 * @param {NumberReading} number
 * @returns {Child[]}
 */
function spellSum(number) {
  const sum = setSum(number, spellSymbol);
  if (!isOk(number)) return number.symbols.every(isOk) ? [unclear(...sum, "?")] : sum;
  const { holds } = number;
  const mark = { class: holds ? "verdict holds" : "verdict", role: "img", "aria-label": t(`holds.${holds}`) };
  return [...sum, ...setResult(number), holds !== undefined && h("span", mark, holds ? " ✓" : " ✗")];
}

/** @param {SymbolReading} symbol */
function spellSymbol(symbol) {
  return isOk(symbol) ? symbol.text : unclear("?");
}

/** @param {{status: string}} part */
function isOk({ status }) {
  return status === "ok";
}

/** @param {...Child} content */
export function unclear(...content) {
  return h("span", { class: "unclear" }, content);
}

/** @param {string} line */
function widthInDigits(line) {
  const count = (/** @type {RegExp} */ pattern) => line.match(pattern)?.length ?? 0;
  return line.length + LETTER_EXTRA * count(/[\p{L}%✓✗]/gu) + OPERATOR_EXTRA * count(/[−+×÷=≈<>]/g);
}
