/** What a pad holds, with its history, and the reading of it. Knows nothing of the DOM. */

import { read } from "../runtime/client.js";
import { BLANK, correctedTexts, withCorrections } from "./content.js";
import { applyCorrections } from "./corrections.js";
import { overwriting } from "./overwrite.js";
import { readTyped, readTypedAtOnce, readWithoutPython } from "./typed.js";

/** @typedef {import("../inkdigit.js").Reading} Reading */
/** @typedef {import("../inkdigit.js").Stroke} Stroke */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */
/** @typedef {import("./content.js").Content} Content */
/** @typedef {import("../inkdigit.js").ReadOptions & {single?: boolean}} Options `single` asks for one number */

const MOST_UNDOS = 500;

export class Entry {
  content = BLANK;
  /** @type {Reading | null} null while pending, and after a failure */
  reading = readWithoutPython("", {});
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
  /** How many of the strokes were there before the pen's last pause. */
  #beforePause = 0;
  #options;
  #onreading;

  /**
   * @param {() => Options | null} options null when the ink is not to be read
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

  /** @param {Stroke[]} strokes all the ink */
  draw(strokes) {
    this.#remember();
    this.#hold(this.#withInk(strokes));
  }

  /**
   * Adds a stroke. Where one digit is wanted, one written over a finished one replaces it.
   * @param {Stroke} stroke
   * @param {boolean} afterPause
   */
  write(stroke, afterPause) {
    const strokes = [...this.content.strokes, stroke];
    const count = afterPause ? strokes.length - 1 : this.#beforePause;
    if (count === 0 || this.#options()?.length !== 1) return this.draw(strokes);
    const fresh = { ...BLANK, strokes: strokes.slice(count) };
    const verdict = overwriting(strokes.slice(0, count), fresh.strokes);
    this.#remember();
    if (verdict === "replaces") return this.#hold(fresh);
    this.#hold(this.#withInk(strokes), verdict === "either" ? fresh : undefined);
    this.#beforePause = count;
  }

  /** @param {string} typed */
  type(typed) {
    // A run of keys is one step to undo.
    if (this.content.typed && typed) this.content = this.#past.pop() ?? BLANK;
    this.#remember();
    this.#hold({ ...BLANK, typed });
  }

  /** @param {[symbol: SymbolReading, text: string][]} choices */
  correct(choices) {
    const reading = this.#uncorrected;
    if (!reading) return;
    this.#remember();
    this.#hold(withCorrections(this.content, reading, choices, this.#options()?.alphabet));
  }

  /** @param {Content} content the only content, with no history */
  reset(content) {
    [this.#past, this.#future] = [[], []];
    this.#hold(content);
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

  /** @param {Stroke[]} strokes */
  #withInk(strokes) {
    return strokes.length ? { ...BLANK, strokes, corrections: this.content.corrections } : BLANK;
  }

  #remember() {
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.content];
    this.#future = [];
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

  /**
   * @param {Content} content
   * @param {Content} [otherwise] what to hold instead if that is not read for sure
   */
  #hold(content, otherwise) {
    if (content.strokes !== this.content.strokes) this.#uncorrected = undefined;
    this.content = content;
    this.#beforePause = 0;
    this.#read(otherwise);
  }

  /**
   * An earlier request is abandoned, so a late answer cannot overwrite a newer one.
   * @param {Content} [otherwise]
   */
  async #read(otherwise) {
    this.#request?.abort();
    const { strokes, typed } = this.content;
    const options = this.#options();
    if (!options) return this.#settle(readWithoutPython(typed, {}), null);
    const atOnce = strokes.length === 0 && readTypedAtOnce(typed, options);
    if (atOnce) return this.#settle(atOnce, null);

    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#settle(null, null);
    try {
      const reading = await (typed ? readTyped(typed, options, signal) : this.#readInk(options, signal));
      if (signal.aborted) return;
      if (otherwise && reading.status !== "ok") this.#hold(otherwise);
      else this.#settle(reading, null);
    } catch (error) {
      if (!signal.aborted) this.#settle(null, /** @type {Error} */ (error));
    }
  }

  /**
   * @param {Options} options
   * @param {AbortSignal} signal
   */
  async #readInk(options, signal) {
    const { content } = this;
    const reading = await (this.#uncorrected ?? read({ strokes: content.strokes }, { ...options, signal }));
    if (signal.aborted) return reading;
    this.#uncorrected = reading;
    const texts = correctedTexts(content, reading, options.alphabet);
    return applyCorrections(reading, texts, { ...options, reviewed: content.reviewed });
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
