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

/** Roman capitals and Chinese characters are this much wider than digits, and operators with their spaces too. */
const LETTER_EXTRA = 0.75;
/** The size of a fraction's figures and of a power's, as view.css sets them. */
const SCALES = { fraction: 0.72, power: 0.58 };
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
  const lines = [...element.childNodes].map(standIn).join("").split("\n");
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

/**
 * Plain text that is about as wide as a part of the figure.
 * @param {Node} node
 * @returns {string}
 */
function standIn(node) {
  if (!(node instanceof Element)) return `${node.textContent}`;
  if (node.matches(".visually-hidden")) return "";
  const parts = [...node.childNodes].map(standIn);
  const widths = parts.map(widthInDigits);
  if (node.matches(".fraction")) return "0".repeat(Math.round(SCALES.fraction * Math.max(...widths) + 0.8));
  if (node.matches("sup")) return "0".repeat(Math.ceil(SCALES.power * widthInDigits(parts.join(""))));
  return parts.join("");
}

/** @param {string} line */
function widthInDigits(line) {
  return line.length + LETTER_EXTRA * (line.match(/[\p{L}%✓✗−+×÷=≈<>]/gu)?.length ?? 0);
}
