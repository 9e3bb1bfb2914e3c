/** Ways out of the page: files and the clipboard. */

import { h } from "../element/dom.js";
import { t } from "./strings.js";
import { toast } from "./widgets/toast.js";

const URL_LIFETIME_MS = 60000;

/**
 * @param {string} fileName
 * @param {string | Blob} content
 * @param {string} type
 */
export function download(fileName, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return void toast(t("copyFailed"), { tone: "error" });
  }
  toast(t("copied"));
}

/**
 * Pages served over plain HTTP have no `navigator.clipboard`.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "visually-hidden", readonly: true }, text);
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
