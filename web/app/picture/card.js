/** One picture: itself with a box on each symbol, and its text beside it. */

import {
  button,
  chooseAlternative,
  copyText,
  describeError,
  errorNotice,
  h,
  hint,
  iconButton,
  symbolsOf,
  toast,
} from "../kit.js";
import { createCropper, placement } from "./cropper.js";
import { t } from "./strings.js";
import { createTranscript } from "./transcript.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("./entry.js").Entry} Entry */

const TONES = { ok: "good", unsure: "doubt", empty: "" };
/** The share of each side that a new crop leaves out. */
const CROP_MARGIN = 0.1;

/** @param {Entry} entry */
export function summaryOf({ reading, error, doubts, progress }) {
  if (reading) return t(reading.status, { count: doubts || reading.numbers.length });
  return t(error ? "failed" : progress === null ? "waiting" : "reading");
}

/** @param {number} count */
export function warnOfDoubts(count) {
  if (count) toast(t("unchecked", { count }));
}

export class Card {
  #entry;
  #app;
  #transcript;
  #listening = new AbortController();
  #chip = h("span");
  #bar = h("progress", { max: 1 });
  #image = h("img", { alt: "", decoding: "async", draggable: "false" });
  #window = h("div", { class: "window" }, this.#image);
  #stage = h("div", { class: "stage" });
  #side = h("div", { class: "side stack" });
  #crop = iconButton("crop", t("crop"), () => this.#startCrop());
  #copy = iconButton("copy", t("copy"), async () => {
    await copyText(this.#entry.reading?.text ?? "");
    warnOfDoubts(this.#entry.doubts);
  });

  /**
   * @param {Entry} entry
   * @param {import("../app.js").App} app
   * @param {() => void} onremove
   */
  constructor(entry, app, onremove) {
    const { name } = entry.file;
    this.#entry = entry;
    this.#app = app;
    this.#transcript = createTranscript(name, (symbol, anchor) => this.#correct(symbol, anchor));
    this.#bar.setAttribute("aria-label", `${t("reading")} ${name}`);
    const tools = h(
      "div",
      { class: "tools" },
      this.#crop,
      this.#copy,
      iconButton("close", t("remove"), onremove),
    );
    const head = h("div", { class: "head" }, h("h2", { title: name }, name), this.#chip, tools);
    const body = h("div", { class: "body" }, this.#stage, this.#side);
    this.element = h("article", { class: "card" }, head, body);

    const { signal } = this.#listening;
    entry.addEventListener("change", () => this.#render(), { signal });
    entry.addEventListener("progress", () => this.#showProgress(), { signal });
    this.#render();
  }

  dispose() {
    this.#listening.abort();
    URL.revokeObjectURL(this.#image.src);
    this.element.remove();
  }

  /** @returns {Box} */
  get #whole() {
    const { width = 1, height = 1 } = this.#entry.preview ?? {};
    return [0, 0, width, height];
  }

  #render() {
    const { reading, error, crop, preview } = this.#entry;
    const shown = crop ?? this.#whole;
    this.#copy.disabled = !reading?.text;
    this.#crop.disabled = !preview?.isCroppable;
    this.#showProgress();
    this.#showPicture(shown, this.#transcript.boxes);
    this.#transcript.show(reading?.numbers ?? [], shown);
    if (reading) this.#side.replaceChildren(this.#transcript.text, hint(t(`${reading.status}Hint`)));
    else this.#side.replaceChildren(error ? this.#problem(error) : this.#bar);
  }

  #showProgress() {
    const { progress, reading } = this.#entry;
    this.#chip.className = `chip ${TONES[reading?.status ?? "empty"]}`;
    this.#chip.textContent = summaryOf(this.#entry);
    // Until the first report, the time goes on loading the reader, of which this card knows nothing.
    if (progress) this.#bar.value = progress;
    else this.#bar.removeAttribute("value");
  }

  /**
   * @param {Box} shown the part of the picture that fills the stage
   * @param {Element} overlay
   */
  #showPicture(shown, overlay) {
    const { preview } = this.#entry;
    this.#stage.hidden = !preview;
    if (!preview) return;
    this.#image.src ||= URL.createObjectURL(preview.image);
    this.#stage.style.setProperty("--aspect", `${shown[2] / shown[3]}`);
    this.#stage.style.setProperty("--pixels", `${shown[2]}`);
    Object.assign(this.#image.style, placement(this.#whole, shown));
    if (!this.#stage.contains(overlay)) this.#stage.replaceChildren(this.#window, overlay);
  }

  /** @param {Error & {code?: string}} error */
  #problem(error) {
    if (error.code === "input") return errorNotice(t("failedHint") + error.message);
    return errorNotice(describeError(error), () => this.#entry.reset());
  }

  /**
   * @param {import("../../inkdigit.js").SymbolReading} symbol
   * @param {Element} anchor
   */
  async #correct(symbol, anchor) {
    const entry = this.#entry;
    const { alphabet, reading } = entry;
    const text = await chooseAlternative(anchor, symbol, { ...this.#app.readOptions, removable: true });
    if (text === null || !reading || entry.reading !== reading) return;
    await entry.correct(symbol, text);
    const buttons = this.#side.querySelectorAll("button");
    const place = Math.min(symbolsOf(reading).indexOf(symbol), buttons.length - 1);
    (buttons[place] ?? this.#crop).focus({ preventScroll: true });
    if (!text || text === symbol.text) return;
    const pixels = await entry.inkIn(symbol.box).catch(() => null);
    if (pixels) this.#app.offerToLearn({ text, alphabet, pixels });
  }

  #startCrop() {
    const entry = this.#entry;
    const whole = this.#whole;
    const [, , width, height] = whole;
    const inner = 1 - 2 * CROP_MARGIN;
    const cropper = createCropper(
      whole,
      entry.crop ?? [CROP_MARGIN * width, CROP_MARGIN * height, inner * width, inner * height],
    );
    /** @type {(key: string, act: () => void, look?: string) => HTMLElement} */
    const action = (key, act, look) => {
      const onclick = () => {
        act();
        this.#crop.focus();
      };
      return button(t(key), onclick, { look });
    };
    const actions = [
      action("cropApply", () => entry.cropTo(cropper.box()), "primary"),
      entry.crop && action("cropReset", () => entry.cropTo(undefined)),
      action("cancel", () => this.#render(), "quiet"),
    ];
    this.#showPicture(whole, cropper.element);
    this.#side.replaceChildren(
      h("p", { class: "muted" }, t("cropHint")),
      h("div", { class: "row" }, actions),
    );
    cropper.focus();
  }
}
