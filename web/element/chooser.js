/** The small window that asks what a symbol is. It is not modal: writing elsewhere just closes it. */

import { call } from "../runtime/client.js";
import { isShipped } from "../runtime/store-names.js";
import { h } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { clamp } from "./geometry.js";
import { percent, translator } from "./i18n.js";
import { iconButton } from "./icons.js";
import { symbolsIn } from "./numerals.js";
import { isEnter } from "./shortcuts.js";
import { strings } from "./strings.js";
import { chooserStyles } from "./styles.js";

/** @typedef {import("./i18n.js").Translate} Translate */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

/** @typedef {import("../inkdigit.js").ReadOptions & {removable?: boolean}} ChooserOptions */

const MOST_GUESSES = 4;
const MOST_OWN_KEYS = 70;
const GAP = 10;

/** @type {{root: Node, close: (text: string | null) => void} | null} */
let current = null;

/**
 * Offers a symbol's likeliest readings, then the whole alphabet.
 * @param {Element} anchor
 * @param {SymbolReading} symbol
 * @param {ChooserOptions} [options]
 * @returns {Promise<string | null>} the choice; empty for "not a symbol"; null if dismissed
 */
export function chooseAlternative(anchor, symbol, options = {}) {
  current?.close(null);
  const root = anchor.getRootNode();
  const returnTo = /** @type {Document} */ (root).activeElement ?? anchor;
  const host = h("div");
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [chooserStyles()];
  const listening = new AbortController();

  return new Promise((resolve) => {
    /** @param {string | null} text */
    const close = (text) => {
      listening.abort();
      growth.disconnect();
      current = null;
      const hadFocus = shadow.activeElement !== null;
      host.remove();
      if (hadFocus) /** @type {HTMLElement} */ (returnTo).focus({ preventScroll: true });
      resolve(text);
    };
    current = { root, close };
    const panel = buildPanel(symbol, options, translator(strings, anchor), close);
    shadow.append(panel);
    (root instanceof ShadowRoot ? root : (anchor.closest("dialog, main") ?? document.body)).append(host);
    panel.showPopover?.();
    place(panel, anchor);
    const growth = new ResizeObserver(() => anchor.isConnected && place(panel, anchor));
    growth.observe(panel);
    panel.addEventListener("click", ignoreSecondTap);
    panel.querySelector("button")?.focus({ preventScroll: true });

    const { signal } = listening;
    const closeIfOutside = (/** @type {Event} */ event) => event.composedPath().includes(host) || close(null);
    addEventListener("pointerdown", closeIfOutside, { signal, capture: true });
    addEventListener("hashchange", () => close(null), { signal });
    for (const type of ["scroll", "resize"]) {
      addEventListener(type, () => anchor.isConnected && place(panel, anchor), { signal, capture: true });
    }
    panel.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Node && !panel.contains(next) && !signal.aborted) close(null);
    });
  });
}

/** @param {Element} within closes the chooser if it was opened from the same tree as this element */
export function closeChooser(within) {
  if (current?.root === within.getRootNode()) current.close(null);
}

/**
 * @param {SymbolReading} symbol
 * @param {ChooserOptions} options
 * @param {Translate} t
 * @param {(text: string | null) => void} close
 */
function buildPanel(symbol, { model, removable, ...format }, t, close) {
  const guesses = [symbol, ...symbol.alternatives].slice(0, MOST_GUESSES);
  const keys = symbolsIn(format);
  /** @type {(text: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
  const choice = (text, ...children) => h("button", { type: "button", onclick: () => close(text) }, children);

  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    event.stopPropagation();
    const key = event.key.toUpperCase();
    const isChoice = keys.includes(key) && !event.ctrlKey && !event.metaKey;
    const isTyping = event.target instanceof HTMLInputElement;
    if (event.key !== "Escape" && (!isChoice || isTyping)) return;
    event.preventDefault();
    close(isChoice ? key : null);
  };

  const guessButtons = guesses.map(({ text, confidence }) =>
    choice(text, h("b", null, text), " ", h("small", null, percent(confidence))),
  );
  const keyButtons = keys.map((text) => choice(text, text));
  const own = h("div", { class: "own" });
  if (!isShipped(model) && !format.allow && !format.length) {
    const offer = (/** @type {string[]} */ labels) => {
      const others = labels.filter((text) => !keys.includes(text)).slice(0, MOST_OWN_KEYS);
      own.append(...others.map((text) => choice(text, h("bdi", null, text))));
    };
    // Without them, they can still be typed.
    call("correct.labels", { model }).then(offer, () => {});
  }
  return h(
    "div",
    { class: "panel", role: "dialog", popover: "manual", "aria-label": t("choose"), onkeydown },
    h("p", null, t("choose")),
    h("div", { class: "guesses" }, guessButtons),
    h("div", { class: "keys" }, keyButtons),
    own,
    !isShipped(model) && buildTyping(t, close),
    removable && h("div", { class: "remove" }, choice("", t("remove"))),
  );
}

/**
 * @param {Translate} t
 * @param {(text: string) => void} close
 */
function buildTyping(t, close) {
  const accept = () => field.value.trim() && close(field.value.trim());
  const field = h("input", {
    placeholder: t("other"),
    "aria-label": t("other"),
    oninput: (/** @type {Event} */ event) => event.stopPropagation(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (!isEnter(event)) return;
      event.preventDefault();
      accept();
    },
  });
  return h("div", { class: "typing" }, field, iconButton("check", t("accept"), accept));
}

/**
 * Below the anchor if there is room, else above it, and always on the screen.
 * @param {HTMLElement} panel
 * @param {Element} anchor
 */
function place(panel, anchor) {
  // An anchor's label may stand outside it.
  const rectangles = [anchor, ...anchor.children].map((element) => element.getBoundingClientRect());
  const top = Math.min(...rectangles.map((rectangle) => rectangle.top));
  const bottom = Math.max(...rectangles.map((rectangle) => rectangle.bottom));
  const { left, width } = rectangles[0];
  const { offsetWidth, offsetHeight } = panel;
  const right = document.documentElement.clientWidth - offsetWidth - GAP;
  const lowest = innerHeight - offsetHeight - GAP;
  const [above, below] = [top - offsetHeight - GAP, bottom + GAP];
  panel.style.left = `${clamp(left + (width - offsetWidth) / 2, GAP, right)}px`;
  panel.style.top = `${clamp(below > lowest && above >= GAP ? above : below, GAP, lowest)}px`;
}
