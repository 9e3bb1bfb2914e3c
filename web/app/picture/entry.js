/** One open picture: its file, crop, reading and corrections. */

import { callOnPicture, readImage } from "../../runtime/image.js";
import { applyCorrections, symbolsOf } from "../kit.js";
import { previewOfFrame, previewOfTextBitmap } from "./preview.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("../../inkdigit.js").Reading} Reading */
/** @typedef {import("./preview.js").Preview} Preview */

/** How far a symbol's box may move, in pixels and as a share of its size, and still be in the same place. */
const DRIFT = { pixels: 2, share: 0.2 };

/** Fires `change` when its reading or preview does, and `progress` on the way. */
export class Entry extends EventTarget {
  /** @type {Reading | null} */
  reading = null;
  /** @type {(Error & {code?: string}) | null} */
  error = null;
  /** @type {Preview | null} */
  preview = null;
  /** @type {Box | undefined} */
  crop;
  /** From 0 to 1 while it is being read. @type {number | null} */
  progress = null;
  /** @type {import("../app.js").Alphabet} */
  alphabet = "digits";
  /** Kept by place, so that they survive a new crop or model. @type {{box: Box, text: string, alphabet: string}[]} */
  #corrections = [];
  /** @type {string | undefined} */
  #model;
  #cancel = new AbortController();

  /** @param {File} file */
  constructor(file) {
    super();
    this.file = file;
  }

  get isWaiting() {
    return !this.reading && !this.error;
  }

  /** How many of its numbers a person should look at. */
  get doubts() {
    return this.reading?.numbers.filter((number) => number.status !== "ok").length ?? 0;
  }

  /** Forgets the reading, or stops it being made. */
  reset() {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.reading = this.error = this.progress = null;
    this.#changed();
  }

  /** @param {Box | undefined} box */
  cropTo(box) {
    this.crop = box;
    this.reset();
  }

  /** @param {import("../app.js").App["readOptions"]} options */
  async read(options) {
    const { signal } = this.#cancel;
    const onProgress = (/** @type {number} */ fraction) => {
      this.progress = fraction;
      this.dispatchEvent(new Event("progress"));
    };
    /** @type {Promise<void> | undefined} */
    let previewed = this.preview ? Promise.resolve() : undefined;
    const onFrame = (/** @type {import("../../runtime/frame.js").Frame} */ frame) => {
      previewed ??= this.#show(previewOfFrame(this.file, frame));
    };
    onProgress(0);
    try {
      const reading = await readImage(this.file, {
        ...options,
        crop: this.crop,
        signal,
        onProgress,
        onFrame,
      });
      await (previewed ?? this.#show(previewOfTextBitmap(this.file)));
      this.alphabet = options.alphabet;
      this.#model = options.model;
      const corrected = await this.#withCorrections(reading);
      signal.throwIfAborted();
      this.reading = corrected;
    } catch (error) {
      if (signal.aborted) return;
      this.error = /** @type {Error} */ (error);
    }
    this.progress = null;
    this.#changed();
  }

  /**
   * @param {import("../../inkdigit.js").SymbolReading} symbol
   * @param {string} text
   */
  async correct(symbol, text) {
    const { alphabet, reading } = this;
    if (!reading) return;
    this.#corrections.push({ box: symbol.box, text, alphabet });
    const texts = new Map([[symbol, text]]);
    const corrected = await applyCorrections(reading, texts, { alphabet, model: this.#model });
    if (this.reading === reading) this.reading = corrected;
    this.#changed();
  }

  /**
   * The ink in a box of the picture, as a taught set stores it; null if there is none.
   * @param {Box} box
   * @returns {Promise<import("../../runtime/store.js").Pixels | null>}
   */
  inkIn(box) {
    return callOnPicture("picture.ink", this.file, { box }, { crop: this.crop });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Promise<Preview>} preview */
  async #show(preview) {
    this.preview ??= await preview;
    this.#changed();
  }

  /** @param {Reading} reading */
  #withCorrections(reading) {
    const { alphabet } = this;
    const symbols = symbolsOf(reading);
    const texts = new Map();
    for (const correction of this.#corrections.filter((each) => each.alphabet === alphabet)) {
      const symbol = symbols.find(({ box }) => isSamePlace(box, correction.box));
      if (symbol) texts.set(symbol, correction.text);
    }
    return applyCorrections(reading, texts, { alphabet, model: this.#model });
  }
}

/**
 * @param {Box} box
 * @param {Box} other
 */
function isSamePlace(box, other) {
  const drift = DRIFT.pixels + DRIFT.share * Math.max(box[2], box[3]);
  return box.every((value, index) => Math.abs(value - other[index]) <= drift);
}
