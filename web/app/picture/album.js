/** The pictures that are open, read one after another. It outlives the view, which a new language rebuilds. */

import { callOnPicture, readImage } from "../../runtime/image.js";
import { correctSymbol } from "../kit.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("../../inkdigit.js").Reading} Reading */
/** @typedef {import("../../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {import("../app.js").App["readOptions"]} Options */

/** One picture. Fires `change` when its reading does, and `progress` on the way. */
export class Entry extends EventTarget {
  /** @type {Reading | null} */
  reading = null;
  /** @type {(Error & {code?: string}) | null} */
  error = null;
  /** @type {Box | undefined} */
  crop;
  /** From 0 to 1 while it is being read. @type {number | null} */
  progress = null;
  /** @type {import("../app.js").Alphabet} */
  alphabet = "digits";
  /** Kept by place, so that they survive a new crop or model. @type {{box: Box, text: string, alphabet: string}[]} */
  #corrections = [];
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
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Options} options */
  async read(options) {
    const { signal } = this.#cancel;
    const onProgress = (/** @type {number} */ fraction) => {
      this.progress = fraction;
      this.dispatchEvent(new Event("progress"));
    };
    onProgress(0);
    try {
      const reading = await readImage(this.file, { ...options, crop: this.crop, signal, onProgress });
      this.alphabet = options.alphabet;
      this.reading = this.#withCorrections(reading);
    } catch (error) {
      if (signal.aborted) return;
      this.error = /** @type {Error} */ (error);
    }
    this.progress = null;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {SymbolReading} symbol
   * @param {string} text
   */
  correct(symbol, text) {
    if (!this.reading) return;
    const { alphabet } = this;
    this.#corrections.push({ box: symbol.box, text, alphabet });
    this.reading = correctSymbol(this.reading, symbol, text, { alphabet });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * The ink in a box of the picture, as a taught set stores it; null if there is none.
   * @param {Box} [box]
   * @returns {Promise<{width: number, height: number, ink: string} | null>}
   */
  inkIn(box) {
    return callOnPicture("picture.ink", this.file, { box }, { crop: this.crop });
  }

  /** @param {Reading} reading */
  #withCorrections(reading) {
    let corrected = reading;
    for (const { box, text, alphabet } of this.#corrections) {
      const symbols = corrected.numbers.flatMap((number) => number.symbols);
      const symbol = alphabet === this.alphabet && symbols.find((other) => isSamePlace(other.box, box));
      if (symbol) corrected = correctSymbol(corrected, symbol, text, { alphabet: this.alphabet });
    }
    return corrected;
  }
}

/**
 * @param {Box} box
 * @param {Box} other
 */
function isSamePlace(box, other) {
  return box.every((value, index) => Math.abs(value - other[index]) <= 2 + 0.2 * Math.max(box[2], box[3]));
}

/** Fires `change` when an entry comes, goes or changes. */
export class Album extends EventTarget {
  /** @type {Entry[]} */
  entries = [];
  /** Null while nobody is looking, when nothing is read. @type {Options | null} */
  #options = null;
  #isReading = false;

  /** @param {File[]} files */
  add(files) {
    const added = files.map((file) => new Entry(file));
    for (const entry of added) entry.addEventListener("change", () => this.#changed());
    this.entries = [...this.entries, ...added];
    this.#changed();
    return added;
  }

  /**
   * @param {Entry[]} removed
   * @returns {() => void} puts them back
   */
  remove(removed) {
    const places = removed.map((entry) => this.entries.indexOf(entry));
    this.entries = this.entries.filter((entry) => !removed.includes(entry));
    for (const entry of removed) if (entry.progress !== null) entry.reset();
    this.#changed();
    return () => {
      for (const [index, entry] of removed.entries()) this.entries.splice(places[index], 0, entry);
      this.#changed();
    };
  }

  /** @param {Options | null} options */
  readWith(options) {
    this.#options = options;
    this.#readWaiting();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
    this.#readWaiting();
  }

  async #readWaiting() {
    const next = this.entries.find((entry) => entry.isWaiting);
    if (this.#isReading || !next || !this.#options) return;
    this.#isReading = true;
    await next.read(this.#options);
    this.#isReading = false;
    this.#readWaiting();
  }
}
