/** The kinds of text that every view shares. */

import { h } from "../../element/dom.js";
import { t } from "../strings.js";
import { button } from "./controls.js";

/** @typedef {import("../../element/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {string} sentence
 */
export function viewHeader(title, sentence) {
  return h("div", { class: "view-header" }, h("h1", null, title), h("p", null, sentence));
}

/**
 * Small print.
 * @param {...Child} words
 */
export function hint(...words) {
  return h("p", { class: "muted small" }, words);
}

/**
 * @param {string} message
 * @param {() => unknown} [retry]
 */
export function errorNotice(message, retry) {
  const again = retry && button(t("retry"), retry, { look: "small" });
  return h("div", { class: "notice error", role: "alert" }, message, again);
}
