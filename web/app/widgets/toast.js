/** Passing messages, for the eye and for screen readers. */

import { h } from "../../element/dom.js";
import { iconButton } from "../../element/icons.js";
import { t } from "../strings.js";

const PLAIN_MS = 3500;
const WITH_ACTION_MS = 12000;
const MOST_AT_ONCE = 3;

/**
 * Shows a message. Errors stay until closed; others wait while the pointer or focus is on them.
 * @param {string} message
 * @param {{action?: {label: string, run: () => unknown}, undo?: () => unknown, tone?: "error"}} [options]
 * @returns {() => void} closes it
 */
export function toast(message, { action, undo, tone } = {}) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const offer = action ?? (undo && { label: t("undo"), run: undo });
  const close = () => element.remove();
  const accept = () => {
    close();
    offer?.run();
  };
  const element = h(
    "div",
    { class: `toast ${tone ?? ""}` },
    h("p", null, message),
    offer && h("button", { type: "button", class: "toast-action", onclick: accept }, offer.label),
    (offer || tone) && iconButton("close", t("close"), close),
  );
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, PLAIN_MS) : close());
  if (!tone) setTimeout(expire, offer ? WITH_ACTION_MS : PLAIN_MS);

  // Each undo is its own, even if the words are the same.
  for (const earlier of [...shelf.children]) {
    if (earlier.textContent === element.textContent && !undo) earlier.remove();
  }
  shelf.append(element);
  if (shelf.children.length > MOST_AT_ONCE) shelf.firstElementChild?.remove();
  return close;
}

/** @param {string} message read out by screen readers only */
export function announce(message) {
  document.getElementById("announcer")?.replaceChildren(h("p", null, message));
}
