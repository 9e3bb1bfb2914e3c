/** The reading in large figures above the pad, or else what the pad is waiting for. */

import { symbolsOf } from "../../element/corrections.js";
import { h } from "../../element/dom.js";
import { languageOf, percent } from "../../element/i18n.js";
import { isWellFormed } from "../../element/numerals.js";
import { readTyped } from "../../element/typed.js";
import { canRetry } from "../../element/validity.js";
import { getState } from "../../runtime/client.js";
import { copyText } from "../export.js";
import { describeError, t } from "../strings.js";
import { button } from "../widgets/controls.js";
import { reloadWithWork } from "../work.js";
import { figure, unclear } from "./figure.js";
import { resultOf, spoken } from "./sum.js";

/** @typedef {import("../../inkdigit.js").Reading} Reading */
/** @typedef {import("../../inkdigit.js").InkDigitElement} Pad */
/** @typedef {import("../../element/dom.js").Child} Child */
/** @typedef {{headline: Child[], detail: (Node | string | false)[]}} Words */

/** Below this, a best guess is more likely to mislead than to help. */
const WORTH_SUGGESTING = 0.3;
/** A longer guess is too much to check at a glance, or to write again. */
const LONGEST_SUGGESTION = 12;
const MOST_ALTERNATIVES = 3;
/** Longer numbers do not fit on a phone beside the confidence; their symbols' boxes offer the same. */
const LONGEST_ALTERNATIVE = 7;
/** More numbers than this may have to scroll. */
const NUMBERS_THAT_FIT = 3;
const SMALL = { look: "small" };

export class Readout {
  #headline = h("div", { class: "readout-headline", role: "status", "aria-live": "polite" });
  #detail = h("div", { class: "readout-detail" });
  #app;
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {HTMLElement} container
   * @param {import("../app.js").App} app
   */
  constructor(container, app) {
    this.#app = app;
    container.replaceChildren(
      h("h1", { class: "visually-hidden" }, t("tagline")),
      this.#headline,
      this.#detail,
    );
  }

  async show() {
    const { pad } = this.#app;
    const runtime = getState();
    const error = pad.error ?? runtime.error;
    const progress = runtime.phase === "ready" ? null : Math.floor(runtime.progress * 100);
    const shown = [pad.reading, pad.alphabet, error, progress];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;

    // A reading takes milliseconds: the last one stays, and only fades if the wait grows.
    const isWaiting = !error && progress === null && !pad.reading;
    this.#showWaiting(true);
    if (isWaiting) return;
    const { reading } = pad;
    const isUnsure = !error && reading?.status === "unsure";
    const wellFormed = isUnsure && (await isAllWellFormed(reading, pad));
    if (this.#shown !== shown) return;
    this.#showWaiting(false);
    const { headline, detail } = isUnsure
      ? unsure(reading, wellFormed, this.#app)
      : error
        ? failed(error, pad)
        : wordsFor(pad, progress);
    const line = h("div", null, headline);
    if (line.textContent !== this.#headline.textContent) this.#headline.replaceChildren(line);
    // What scrolls must be within the keyboard's reach.
    this.#headline.tabIndex = (pad.reading?.numbers.length ?? 0) > NUMBERS_THAT_FIT ? 0 : -1;
    this.#detail.replaceChildren(...detail.filter((child) => child !== false));
  }

  /** @param {boolean} isWaiting */
  #showWaiting(isWaiting) {
    this.#headline.parentElement?.classList.toggle("waiting", isWaiting);
    // Its buttons would copy or correct a reading that is out of date.
    this.#detail.inert = isWaiting;
  }
}

/**
 * @param {Pad} pad
 * @param {number | null} progress
 * @returns {Words}
 */
function wordsFor(pad, progress) {
  if (pad.reading?.status === "ok") return sure(pad.reading, pad);
  const bar = h("progress", { max: 100, value: progress, "aria-label": t("loading") });
  return {
    headline: [h("p", { class: "prompt" }, t(`prompt.${pad.alphabet}`))],
    detail: [progress === null ? t("private") : h("label", null, t("progress", { percent: progress }), bar)],
  };
}

/**
 * @param {Reading} reading
 * @param {Pad} pad
 * @returns {Words}
 */
function sure(reading, pad) {
  const certainty = t("sure", { percent: percent(reading.confidence) });
  const result = pad.alphabet === "math" && reading.numbers.length === 1 && resultOf(reading.numbers[0]);
  const others = result ? [] : alternatives(reading, pad);
  const copy = (/** @type {string} */ key, /** @type {string} */ text) =>
    button(t(key), () => copyText(text), { look: "small quiet", icon: "copy" });
  return {
    headline: [figure(reading, pad), spoken(` ${certainty}`)],
    detail: [
      h("span", null, certainty, others.length > 0 && ` · ${t("or")}`),
      ...others,
      copy("copy", reading.text),
      result ? copy("copyResult", result.text) : false,
    ],
  };
}

/**
 * A best guess is only ever a question, never the headline.
 * @param {Reading} reading
 * @param {boolean} wellFormed
 * @param {import("../app.js").App} app
 * @returns {Words}
 */
function unsure(reading, wellFormed, app) {
  const { pad } = app;
  if (reading.numbers.some((number) => number.math)) {
    const toMath = button(t("switchToMath"), () => app.setAlphabet("math"), SMALL);
    return { headline: [figure(reading, pad), spoken(` ${t("isMath")}`)], detail: [t("isMath"), toMath] };
  }
  const advice = t(adviceFor(reading, wellFormed, pad));
  const suggests =
    wellFormed && reading.confidence >= WORTH_SUGGESTING && reading.text.length <= LONGEST_SUGGESTION;
  return {
    headline: [figure(reading, pad), spoken(` ${advice}`)],
    detail: [
      unclear(advice),
      suggests
        ? button(t("didYouMean", reading), () => accept(reading, pad), SMALL)
        : button(t("startOver"), () => pad.clear(), SMALL),
    ],
  };
}

/**
 * @param {Reading} reading
 * @param {Pad} pad
 */
async function isAllWellFormed({ numbers }, { alphabet, model }) {
  const texts = new Set(numbers.map(({ text }) => text));
  const verdicts = [...texts].map((text) => readTyped(text, { alphabet, model }).catch(() => null));
  return (await Promise.all(verdicts)).every((verdict) => verdict?.status === "ok");
}

/**
 * @param {Reading} reading
 * @param {boolean} wellFormed
 * @param {Pad} pad
 */
function adviceFor(reading, wellFormed, { alphabet }) {
  const legible = symbolsOf(reading).map((symbol) => symbol.status === "ok");
  if (legible.every(Boolean)) return wellFormed ? "unsure" : `illFormed.${alphabet}`;
  return legible.filter(Boolean).length > LONGEST_SUGGESTION ? "tapUnsure" : "unsure";
}

/**
 * @param {Reading} reading
 * @param {Pad} pad
 */
function accept(reading, pad) {
  const doubtful = symbolsOf(reading).filter((symbol) => symbol.status !== "ok");
  // A single symbol is a correction that can be learnt from.
  if (doubtful.length === 1) pad.correct(doubtful[0], doubtful[0].text);
  else pad.confirm();
}

/**
 * @param {import("../../element/validity.js").Failure} error
 * @param {Pad} pad
 * @returns {Words}
 */
function failed(error, pad) {
  const isOutdated = error.code === "outdated";
  const namesAFile = error.code === "download" || error.code === "blocked";
  // The runtime speaks only English.
  const cause = namesAFile && languageOf(pad) === "en" && h("p", { class: "muted small" }, error.message);
  return {
    headline: [h("p", { class: "failure" }, describeError(error)), cause],
    detail: [
      canRetry(error) && button(t("retry"), () => pad.retry(), SMALL),
      isOutdated && button(t("reload"), () => reloadWithWork(pad), SMALL),
    ],
  };
}

/**
 * Buttons for the likeliest other readings, each showing the whole number that it would make.
 * @param {Reading} reading
 * @param {Pad} pad
 */
function alternatives({ numbers }, pad) {
  const short = numbers.filter(({ text }) => text.length <= LONGEST_ALTERNATIVE);
  const changes = short.flatMap(({ symbols }) =>
    symbols.flatMap((symbol) =>
      symbol.alternatives.map(({ text, confidence }) => {
        const whole = symbols.map((each) => (each === symbol ? text : each.text)).join("");
        return { symbol, text, confidence, whole };
      }),
    ),
  );
  const offered = changes.filter(({ whole }) => isWellFormed(whole, pad));
  offered.sort((one, other) => other.confidence - one.confidence);
  return offered.slice(0, MOST_ALTERNATIVES).map(({ symbol, text, confidence, whole }) => {
    const title = t("alternative", { text: whole, percent: percent(confidence) });
    const share = h("small", null, percent(confidence));
    return button([whole, " ", share], () => pad.correct(symbol, text), { look: "small alternative", title });
  });
}
