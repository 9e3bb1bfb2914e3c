/** The reading in large figures above the pad, or else what the pad is waiting for. */

import { gapBefore, symbolsOf } from "../../element/corrections.js";
import { h } from "../../element/dom.js";
import { percent } from "../../element/i18n.js";
import { icon } from "../../element/icons.js";
import { isWellFormed } from "../../element/numerals.js";
import { canRetry } from "../../element/validity.js";
import { getState } from "../../runtime/client.js";
import { copyText } from "../export.js";
import { reloadWithDrawing } from "../reload.js";
import { describeError, t } from "../strings.js";

/** @typedef {import("../../inkdigit.js").Reading} Reading */
/** @typedef {import("../../element/ink-digit.js").InkDigit} InkDigit */
/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {{headline: Child[], detail: Child[]}} Words */

/** Below this, a best guess is more likely to mislead than to help. */
const WORTH_SUGGESTING = 0.3;
const MOST_ALTERNATIVES = 3;
/** Longer numbers do not fit on a phone beside the confidence; their symbols' boxes offer the same. */
const LONGEST_ALTERNATIVE = 7;

export class Readout {
  #headline = h("div", { class: "readout-headline", role: "status", "aria-live": "polite" });
  #detail = h("div", { class: "readout-detail" });
  #pad;
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {HTMLElement} container
   * @param {InkDigit} pad
   */
  constructor(container, pad) {
    this.#pad = pad;
    container.replaceChildren(
      h("h1", { class: "visually-hidden" }, t("tagline")),
      this.#headline,
      this.#detail,
    );
  }

  show() {
    const pad = this.#pad;
    const runtime = getState();
    const error = pad.error ?? runtime.error;
    const progress = runtime.phase === "ready" ? null : Math.floor(runtime.progress * 100);
    const shown = [pad.reading, pad.alphabet, error, progress];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;

    // A reading takes milliseconds: the last one stays, and only fades if the wait grows.
    const isWaiting = !error && progress === null && !pad.reading;
    this.#headline.parentElement?.classList.toggle("waiting", isWaiting);
    if (isWaiting) return;
    const { headline, detail } = error ? failed(error, pad) : wordsFor(pad, progress);
    const line = h("div", null, headline);
    if (line.textContent !== this.#headline.textContent) this.#headline.replaceChildren(line);
    // Many lines scroll, and what scrolls must be within the keyboard's reach.
    this.#headline.tabIndex = (pad.reading?.numbers.length ?? 0) > 3 ? 0 : -1;
    this.#detail.replaceChildren(...h("div", null, detail).childNodes);
  }
}

/**
 * @param {InkDigit} pad
 * @param {number | null} progress
 * @returns {Words}
 */
function wordsFor(pad, progress) {
  if (pad.reading?.status === "ok") return sure(pad.reading, pad);
  if (pad.reading?.status === "unsure") return unsure(pad.reading, pad);
  const bar = h("progress", { max: 100, value: progress, "aria-label": t("loading") });
  return {
    headline: [h("p", { class: "prompt" }, t(`prompt.${pad.alphabet}`))],
    detail: [progress === null ? t("private") : h("label", null, t("progress", { percent: progress }), bar)],
  };
}

/**
 * @param {Reading} reading
 * @param {InkDigit} pad
 * @returns {Words}
 */
function sure(reading, pad) {
  const showsValue = (/** @type {{value: number | null}} */ { value }) =>
    pad.alphabet === "roman" && value !== null;
  const headline = figure(reading, (number) => [
    number.text,
    showsValue(number) && h("span", { class: "worth" }, ` = ${number.value}`),
  ]);
  const certainty = t("sure", { percent: percent(reading.confidence) });
  const others = alternatives(reading, pad);
  return {
    headline: [headline, spoken(certainty)],
    detail: [
      h("span", null, certainty, others.length > 0 && ` · ${t("or")}`),
      ...others,
      button({ onclick: () => copyText(reading.text), class: "button small quiet" }, icon("copy"), t("copy")),
    ],
  };
}

/**
 * A best guess is only ever a question, never the headline.
 * @param {Reading} reading
 * @param {InkDigit} pad
 * @returns {Words}
 */
function unsure(reading, pad) {
  const allLegible = symbolsOf(reading).every((symbol) => symbol.status === "ok");
  const wellFormed = reading.numbers.every((number) => isWellFormed(number.text, pad));
  const advice = allLegible && !wellFormed ? t(`illFormed.${pad.alphabet}`) : t("unsure");
  const unclear = (/** @type {string} */ text) => h("span", { class: "unclear" }, text);
  const headline = figure(reading, ({ status, symbols, text }) => {
    if (status === "ok") return [text];
    if (symbols.some((symbol) => symbol.status !== "ok")) {
      return symbols.map((symbol) => (symbol.status === "ok" ? symbol.text : unclear("?")));
    }
    return [unclear(isWellFormed(text, pad) ? "?" : `${text}?`)];
  });
  const suggests = wellFormed && reading.confidence >= WORTH_SUGGESTING && reading.text.length <= 12;
  return {
    headline: [headline, spoken(advice)],
    detail: [
      h("span", { class: "unclear" }, advice),
      suggests
        ? button({ onclick: () => accept(reading, pad) }, t("didYouMean", reading))
        : button({ onclick: () => pad.clear() }, t("startOver")),
    ],
  };
}

/**
 * @param {Reading} reading
 * @param {InkDigit} pad
 */
function accept(reading, pad) {
  const doubtful = symbolsOf(reading).filter((symbol) => symbol.status !== "ok");
  // A single symbol is a correction that can be learnt from.
  if (doubtful.length === 1) pad.correct(doubtful[0], doubtful[0].text);
  else pad.confirm();
}

/**
 * @param {Error & {code?: string}} error
 * @param {InkDigit} pad
 * @returns {Words}
 */
function failed(error, pad) {
  const isOutdated = error.code === "outdated";
  const namesAFile = error.code === "download" || error.code === "blocked";
  const cause = namesAFile && h("p", { class: "muted small", lang: "en" }, error.message);
  return {
    headline: [h("p", { class: "failure" }, describeError(error)), cause],
    detail: [
      canRetry(error) && button({ onclick: () => pad.retry() }, t("retry")),
      isOutdated && button({ onclick: () => reloadWithDrawing(pad) }, t("reload")),
    ],
  };
}

/**
 * The reading, line by line, sized to fit.
 * @param {Reading} reading
 * @param {(number: import("../../inkdigit.js").NumberReading) => Child[]} spell
 */
function figure({ numbers }, spell) {
  const parts = numbers.flatMap((number, index) => [gapBefore(numbers, index), ...spell(number)]);
  const element = h("p", { class: "figure" }, parts);
  const lines = `${element.textContent}`.split("\n");
  element.style.setProperty("--lines", `${lines.length}`);
  element.style.setProperty("--columns", `${Math.max(...lines.map(widthInDigits))}`);
  return element;
}

/** @param {string} line Roman capitals and Chinese characters are much wider than digits */
function widthInDigits(line) {
  return line.length + 0.75 * (line.match(/\p{L}/gu)?.length ?? 0);
}

/**
 * Buttons for the likeliest other readings, each showing the whole number that it would make.
 * @param {Reading} reading
 * @param {InkDigit} pad
 */
function alternatives({ numbers }, pad) {
  const changes = numbers.flatMap(({ symbols }) =>
    symbols.flatMap((symbol) =>
      symbol.alternatives.map(({ text, confidence }) => {
        const whole = symbols.map((each) => (each === symbol ? text : each.text)).join("");
        return { symbol, text, confidence, whole };
      }),
    ),
  );
  const offered = changes.filter(
    ({ whole }) => isWellFormed(whole, pad) && whole.length <= LONGEST_ALTERNATIVE,
  );
  offered.sort((one, other) => other.confidence - one.confidence);
  return offered.slice(0, MOST_ALTERNATIVES).map(({ symbol, text, confidence, whole }) => {
    const label = t("alternative", { text: whole, percent: percent(confidence) });
    const share = confidence > 0 && h("small", null, percent(confidence));
    return button(
      { class: "button small alternative", title: label, onclick: () => pad.correct(symbol, text) },
      whole,
      " ",
      share,
    );
  });
}

/**
 * @param {Record<string, unknown>} attributes
 * @param {...Child} children
 */
function button(attributes, ...children) {
  return h("button", { type: "button", class: "button small", ...attributes }, children);
}

/** @param {string} text */
function spoken(text) {
  return h("span", { class: "visually-hidden" }, ` ${text}`);
}
