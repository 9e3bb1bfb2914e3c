/** What a pad holds, with its history, and the reading of it. Knows nothing of the DOM. */

import { read } from "../runtime/client.js";
import { correctSymbols, readingOf, symbolsOf, typedReading } from "./corrections.js";

/** @typedef {import("./geometry.js").Stroke} Stroke */
/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").ReadOptions} ReadOptions */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

/**
 * One step of the history: ink or typed text, never both. Never changed in place.
 * @typedef {object} Content
 * @property {Stroke[]} strokes
 * @property {string} typed
 * @property {Record<string, string>} corrections by alphabet and box, so that they outlive later strokes
 * @property {boolean} reviewed whether the last step was a correction, made with this very ink in sight
 */

/** @type {Content} */
const BLANK = { strokes: [], typed: "", corrections: {}, reviewed: false };
const MOST_UNDOS = 500;

export class Entry {
  content = BLANK;
  /** @type {Content[]} */
  past = [];
  /** @type {Content[]} */
  future = [];
  /** @type {Reading | null} null while pending, and after a failure */
  reading = readingOf([]);
  /** @type {(Error & {code?: string}) | null} */
  error = null;

  /** @type {AbortController | undefined} */
  #request;
  #options;
  #onreading;

  /**
   * @param {() => ReadOptions | null} options null when the ink is not to be read
   * @param {() => void} onreading called when `reading` or `error` changes
   */
  constructor(options, onreading) {
    this.#options = options;
    this.#onreading = onreading;
  }

  get isBlank() {
    return this.content.strokes.length === 0 && this.content.typed === "";
  }

  /** @param {Stroke[]} strokes */
  draw(strokes) {
    this.#step({ ...BLANK, strokes, corrections: strokes.length ? this.content.corrections : {} });
  }

  /** @param {string} typed */
  type(typed) {
    // A run of keys is one step to undo.
    if (this.content.typed && typed) this.content = this.past.pop() ?? BLANK;
    this.#step({ ...BLANK, typed });
  }

  /** @param {Map<SymbolReading, string>} texts */
  correct(texts) {
    const corrections = { ...this.content.corrections };
    for (const [symbol, text] of texts) corrections[this.#keyOf(symbol)] = text;
    this.#step({ ...this.content, corrections, reviewed: true });
  }

  /** @param {string} typed the only content, with no history */
  reset(typed) {
    [this.past, this.future] = [[], []];
    this.content = { ...BLANK, typed };
    this.refresh();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Reads the content afresh. An earlier request is abandoned, so a late answer cannot overwrite a newer one. */
  async refresh() {
    this.#request?.abort();
    const { strokes, typed } = this.content;
    const options = this.#options();
    if (!options || strokes.length === 0) return this.#settle(typedReading(typed, options ?? {}), null);

    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#settle(null, null);
    try {
      const reading = await read({ strokes }, { ...options, signal });
      if (!signal.aborted) this.#settle(this.#corrected(reading, options), null);
    } catch (error) {
      if (!signal.aborted) this.#settle(null, /** @type {Error} */ (error));
    }
  }

  /**
   * @param {Reading | null} reading
   * @param {Error | null} error
   */
  #settle(reading, error) {
    this.reading = reading;
    this.error = error;
    this.#onreading();
  }

  /**
   * @param {Reading} reading
   * @param {ReadOptions} options
   */
  #corrected(reading, options) {
    const { corrections, reviewed } = this.content;
    const fixed = symbolsOf(reading).filter((symbol) => this.#keyOf(symbol) in corrections);
    if (fixed.length === 0) return reading;
    const texts = new Map(fixed.map((symbol) => [symbol, corrections[this.#keyOf(symbol)]]));
    const corrected = correctSymbols(reading, texts, options);
    if (reviewed) return corrected;

    // An old correction settles doubt about its own symbol, not about ink that came after it.
    const explainsDoubt = (/** @type {SymbolReading} */ symbol) =>
      texts.has(symbol) && symbol.status !== "ok";
    return readingOf(
      corrected.numbers.map((number, index) => {
        const { status, symbols } = reading.numbers[index];
        return status === "ok" || symbols.some(explainsDoubt) ? number : { ...number, status, value: null };
      }),
    );
  }

  /** @param {SymbolReading} symbol */
  #keyOf(symbol) {
    return `${this.#options()?.alphabet} ${symbol.box}`;
  }

  /** @param {Content} content */
  #step(content) {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.content];
    this.future = [];
    this.content = content;
    this.refresh();
  }

  /**
   * @param {Content[]} from
   * @param {Content[]} to
   */
  #travel(from, to) {
    const content = from.pop();
    if (!content) return;
    to.push(this.content);
    this.content = content;
    this.refresh();
  }
}
