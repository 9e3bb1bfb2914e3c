/** What a pad holds, with its history, and the reading of it. Knows nothing of the DOM. */

import { read } from "../runtime/client.js";
import { correctSymbols, readingOf, symbolsOf, typedReading } from "./corrections.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").ReadOptions} ReadOptions */
/** @typedef {import("../inkdigit.js").Stroke} Stroke */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

/**
 * One step of the history: ink or typed text, never both. Never changed in place.
 * @typedef {object} Content
 * @property {Stroke[]} strokes
 * @property {string} typed
 * @property {Map<string, string>} corrections by alphabet and box, so that they outlive later strokes
 * @property {boolean} reviewed whether the last step was a correction, made with this very ink in sight
 */

/** @type {Content} */
const BLANK = { strokes: [], typed: "", corrections: new Map(), reviewed: false };
const MOST_UNDOS = 500;

export class Entry {
  content = BLANK;
  /** @type {Reading | null} null while pending, and after a failure */
  reading = readingOf([]);
  /** @type {import("./validity.js").Failure | null} */
  error = null;

  /** @type {Content[]} */
  #past = [];
  /** @type {Content[]} */
  #future = [];
  /** @type {Reading | undefined} the model's own reading of these strokes, which a correction starts from */
  #uncorrected;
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

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Stroke[]} strokes */
  draw(strokes) {
    this.#step(strokes.length ? { ...BLANK, strokes, corrections: this.content.corrections } : BLANK);
  }

  /** @param {string} typed */
  type(typed) {
    // A run of keys is one step to undo.
    if (this.content.typed && typed) this.content = this.#past.pop() ?? BLANK;
    this.#step({ ...BLANK, typed });
  }

  /** @param {[symbol: SymbolReading, text: string][]} choices */
  correct(choices) {
    const corrections = new Map(this.content.corrections);
    for (const [symbol, text] of choices) corrections.set(keyOf(symbol, this.#options() ?? {}), text);
    this.#step({ ...this.content, corrections, reviewed: true });
  }

  /** @param {string} typed the only content, with no history */
  reset(typed) {
    [this.#past, this.#future] = [[], []];
    this.#hold({ ...BLANK, typed });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** Reads the content afresh. */
  refresh() {
    this.#uncorrected = undefined;
    this.#read();
  }

  /** @param {Content} content */
  #step(content) {
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.content];
    this.#future = [];
    this.#hold(content);
  }

  /**
   * @param {Content[]} from
   * @param {Content[]} to
   */
  #travel(from, to) {
    const content = from.pop();
    if (!content) return;
    to.push(this.content);
    this.#hold(content);
  }

  /** @param {Content} content */
  #hold(content) {
    if (content.strokes !== this.content.strokes) this.#uncorrected = undefined;
    this.content = content;
    this.#read();
  }

  /** An earlier request is abandoned, so a late answer cannot overwrite a newer one. */
  async #read() {
    this.#request?.abort();
    const { strokes, typed } = this.content;
    const options = this.#options();
    if (!options || strokes.length === 0) return this.#settle(typedReading(typed, options ?? {}), null);

    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#settle(null, null);
    try {
      const reading = await (this.#uncorrected ?? read({ strokes }, { ...options, signal }));
      if (signal.aborted) return;
      this.#uncorrected = reading;
      this.#settle(corrected(reading, this.content, options), null);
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
}

/**
 * @param {Reading} reading
 * @param {Content} content
 * @param {ReadOptions} options
 */
function corrected(reading, { corrections, reviewed }, options) {
  /** @type {Map<SymbolReading, string>} */
  const texts = new Map();
  for (const symbol of corrections.size ? symbolsOf(reading) : []) {
    const text = corrections.get(keyOf(symbol, options));
    if (text !== undefined) texts.set(symbol, text);
  }
  return texts.size ? correctSymbols(reading, texts, options, { reviewed }) : reading;
}

/**
 * @param {SymbolReading} symbol
 * @param {ReadOptions} options
 */
function keyOf({ box }, { alphabet }) {
  return `${alphabet} ${box}`;
}
