/** One picture: itself with a box on each symbol, and its text beside it. */

import { chooseAlternative, copyText, h, iconButton, toast } from "../kit.js";
import { createCropper, placement } from "./cropper.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("../../inkdigit.js").NumberReading} NumberReading */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */

/** @param {import("./album.js").Entry} entry */
export function summaryOf({ reading, error, doubts }) {
  if (!reading) return t(error ? "failed" : "waiting");
  return t(reading.status, { count: doubts || reading.numbers.length });
}

/** @param {number} count */
export function warnOfDoubts(count) {
  if (count) toast(t("unchecked", { count }));
}

export class Card {
  #entry;
  #app;
  #listening = new AbortController();
  #chip = h("span");
  #bar = h("progress", { max: 1 });
  #image = h("img", { alt: "", decoding: "async", draggable: "false" });
  #overlay = h("div", { class: "overlay" });
  #stage = h(
    "div",
    { class: "stage", hidden: true },
    h("div", { class: "window" }, this.#image),
    this.#overlay,
  );
  #side = h("div", { class: "side stack" });
  #copy;
  #crop;

  /**
   * @param {import("./album.js").Entry} entry
   * @param {import("../app.js").App} app
   * @param {() => void} onremove
   */
  constructor(entry, app, onremove) {
    this.#entry = entry;
    this.#app = app;
    const { name } = entry.file;
    this.#bar.setAttribute("aria-label", t("reading", { name }));
    this.#crop = iconButton("crop", t("crop"), () => this.#startCrop());
    this.#copy = iconButton("copy", t("copy"), async () => {
      await copyText(entry.reading?.text ?? "");
      warnOfDoubts(entry.doubts);
    });
    const tools = h(
      "div",
      { class: "tools" },
      this.#crop,
      this.#copy,
      iconButton("close", t("remove"), onremove),
    );
    const head = h("div", { class: "head" }, h("h2", { title: name }, name), this.#chip, tools);
    this.element = h(
      "article",
      { class: "card" },
      head,
      h("div", { class: "body" }, this.#stage, this.#side),
    );

    const { signal } = this.#listening;
    entry.addEventListener("change", () => this.#render(), { signal });
    entry.addEventListener("progress", () => this.#showProgress(), { signal });
    this.#image.addEventListener("load", () => this.#render(), { signal });
    this.#image.addEventListener("error", () => this.#showInk(), { signal, once: true });
    this.#render();
  }

  dispose() {
    this.#listening.abort();
    URL.revokeObjectURL(this.#image.src);
    this.element.remove();
  }

  /** @returns {Box} */
  get #whole() {
    return [0, 0, this.#image.naturalWidth, this.#image.naturalHeight];
  }

  /** No browser shows a text bitmap, so its ink stands in for it. */
  async #showInk() {
    const pixels = await this.#entry.inkIn().catch(() => null);
    if (!pixels) return;
    const { width, height } = pixels;
    const canvas = h("canvas", { width, height });
    const rgba = [...atob(pixels.ink)].flatMap((level) => [0, 0, 0, level.charCodeAt(0)]);
    canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(rgba), width), 0, 0);
    URL.revokeObjectURL(this.#image.src);
    this.#image.src = canvas.toDataURL();
    this.#crop.hidden = true;
  }

  #showProgress() {
    const { progress, file } = this.#entry;
    if (progress !== null) this.#chip.textContent = t("reading", { name: "" }).trim();
    // Until the first report, the time goes on loading the reader, of which this card knows nothing.
    if (progress) this.#bar.value = progress;
    else this.#bar.removeAttribute("value");
    // By now the file is known to be within the limits.
    if (!this.#image.src && (progress || this.#entry.reading)) this.#image.src = URL.createObjectURL(file);
  }

  #render() {
    const { reading, error, crop } = this.#entry;
    const tone = { ok: "good", unsure: "doubt", empty: "" }[reading?.status ?? "empty"];
    this.#chip.className = `chip ${tone}`;
    this.#chip.textContent = summaryOf(this.#entry);
    this.#copy.disabled = !reading?.text;
    this.#crop.disabled = !this.#image.naturalWidth;
    this.#showProgress();
    this.#frame(crop ?? this.#whole);
    this.#overlay.replaceChildren();
    if (error) this.#side.replaceChildren(this.#problem(error));
    else if (!reading) this.#side.replaceChildren(this.#bar);
    else this.#showNumbers(reading.numbers, crop ?? this.#whole);
  }

  /** @param {Box} shown the part of the picture that fills the stage */
  #frame(shown) {
    this.#stage.hidden = !this.#image.naturalWidth;
    if (this.#stage.hidden) return;
    this.#stage.style.setProperty("--aspect", `${shown[2] / shown[3]}`);
    this.#stage.style.setProperty("--pixels", `${shown[2]}`);
    Object.assign(this.#image.style, placement(this.#whole, shown));
  }

  /** @param {Error & {code?: string}} error */
  #problem(error) {
    const isTheFile = error.code === "input";
    const retry =
      !isTheFile && h("button", { class: "button small", onclick: () => this.#entry.reset() }, t("retry"));
    return h(
      "div",
      { class: "notice error" },
      h("p", null, isTheFile && t("failedHint"), error.message),
      retry,
    );
  }

  /**
   * @param {NumberReading[]} numbers
   * @param {Box} shown
   */
  #showNumbers(numbers, shown) {
    /** @type {Map<number, HTMLElement>} */
    const lines = new Map();
    let count = 0;
    for (const number of numbers) {
      // A number can be doubtful as a whole (1.2.3) with every symbol clear.
      const isWhole = number.status !== "ok" && number.symbols.every((symbol) => symbol.status === "ok");
      const buttons = number.symbols.map((symbol) =>
        this.#symbol(symbol, count++, isWhole || symbol.status !== "ok", shown),
      );
      const line = lines.get(number.line) ?? h("li");
      line.append(h("span", { class: "number" }, buttons), " ");
      lines.set(number.line, line);
    }
    const label = t("transcript", { name: this.#entry.file.name });
    const hint = numbers.length ? (this.#entry.doubts ? "unsureHint" : "correctHint") : "emptyHint";
    this.#side.replaceChildren(
      h("ol", { class: "transcript", "aria-label": label, hidden: !numbers.length }, [...lines.values()]),
      h("p", { class: "muted small" }, t(hint)),
    );
  }

  /**
   * Puts the symbol's box on the picture, and returns its button for the text. Either corrects it.
   * @param {SymbolReading} symbol
   * @param {number} index
   * @param {boolean} isDoubtful
   * @param {Box} shown
   */
  #symbol(symbol, index, isDoubtful, shown) {
    const onclick = (/** @type {Event} */ event) =>
      this.#correct(symbol, index, /** @type {Element} */ (event.currentTarget));
    const light = (/** @type {boolean} */ isLit) => () => {
      for (const twin of [box, button]) twin.classList.toggle("lit", isLit);
    };
    const shared = {
      class: isDoubtful && "doubtful",
      onclick,
      onpointerenter: light(true),
      onpointerleave: light(false),
    };
    /** @type {HTMLElement} */
    const box = h("div", {
      ...shared,
      "data-text": symbol.text,
      "aria-hidden": "true",
      style: placement(symbol.box, shown),
    });
    const label = isDoubtful && t("doubtful", { text: symbol.text });
    /** @type {HTMLElement} */
    const button = h(
      "button",
      { ...shared, "aria-label": label, onfocus: light(true), onblur: light(false) },
      symbol.text,
    );
    this.#overlay.append(box);
    return button;
  }

  /**
   * @param {SymbolReading} symbol
   * @param {number} index
   * @param {Element} anchor
   */
  async #correct(symbol, index, anchor) {
    const entry = this.#entry;
    const { alphabet, reading } = entry;
    const typeable = this.#app.model !== undefined;
    const text = await chooseAlternative(anchor, symbol, { alphabet, removable: true, typeable });
    if (text === null || entry.reading !== reading) return;
    entry.correct(symbol, text);
    const buttons = this.#side.querySelectorAll("button");
    (buttons[Math.min(index, buttons.length - 1)] ?? this.#crop).focus({ preventScroll: true });
    if (!text || text === symbol.text) return;
    const pixels = await entry.inkIn(symbol.box).catch(() => null);
    if (pixels) this.#app.offerToLearn({ text, was: symbol.text, alphabet, pixels });
  }

  #startCrop() {
    const whole = this.#whole;
    const [, , width, height] = whole;
    const cropper = createCropper(
      whole,
      this.#entry.crop ?? [0.1 * width, 0.1 * height, 0.8 * width, 0.8 * height],
    );
    /** @type {(key: string, look: string, choose?: () => Box | undefined) => HTMLElement} */
    const action = (key, look, choose) => {
      const onclick = () => {
        if (choose) {
          this.#entry.crop = choose();
          this.#entry.reset();
        } else this.#render();
        this.#crop.focus();
      };
      return h("button", { class: `button ${look}`, onclick }, t(key));
    };
    const actions = [
      action("cropApply", "primary", cropper.box),
      this.#entry.crop && action("cropReset", "", () => undefined),
      action("cancel", "quiet"),
    ];
    this.#frame(whole);
    this.#overlay.replaceChildren(cropper.element);
    this.#side.replaceChildren(
      h("p", { class: "muted" }, t("cropHint")),
      h("div", { class: "row" }, actions),
    );
    cropper.focus();
  }
}
