/** One picture, or one page of a file: what was read on it, and what the user has decided. */

import { readTyped } from "../../element/typed.js";
import { call } from "../../runtime/client.js";
import { callOnPicture, readImage } from "../../runtime/image.js";
import { centreOf, contains, partOf } from "./boxes.js";
import { corrected, rowsOf } from "./sheet.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("../../inkdigit.js").Reading} Reading */
/** @typedef {import("../../runtime/frame.js").Frame} Frame */
/** @typedef {import("./sheet.js").Cell} Cell */
/** @typedef {import("./sheet.js").Sheet} Sheet */
/** @typedef {import("../app.js").App["readOptions"]} Options */
/** @typedef {{message: string, code?: string, reason?: string}} Failure */

/**
 * @typedef {object} Choices never changed in place, so that an undo can hold the old ones
 * @property {Box} [crop] in shares of the picture's own width and height
 * @property {import("../../inkdigit.js").Rotation} [rotation] undefined leaves it to the reader
 * @property {import("./sheet.js").Correction[]} corrections
 *
 * @typedef {object} Found
 * @property {Sheet} sheet before any correction
 * @property {string} json the Reading, which as text takes a fraction of the memory
 * @property {number} rotation
 * @property {[number, number] | undefined} size undefined for a text bitmap
 * @property {boolean} isMath whether it would be surer under that alphabet
 *
 * @typedef {{options: Options, view: string, found?: Found, error?: Failure}} Result
 */

/** Fires `change` when its cells do, and `progress` on the way. */
export class Page extends EventTarget {
  /** @type {Choices} */
  choices = { corrections: [] };
  /** @type {Result | null} */
  result = null;
  /** With the corrections. @type {Sheet | null} */
  sheet = null;
  /** How many of its cells a person should look at. */
  doubts = 0;
  /** From 0 to 1 while it is being read. @type {number | null} */
  progress = null;
  /** Resolves once each typed equation has its verdict. @type {Promise<unknown>} */
  judged = Promise.resolve();
  /** @type {Map<string, boolean | undefined>} */
  #verdicts = new Map();
  #cancel = new AbortController();

  /**
   * @param {import("./source.js").Source} source
   * @param {number} number from 1
   * @param {number} [count] of the file's pages, once that is known
   */
  constructor(source, number, count) {
    super();
    this.source = source;
    this.number = number;
    this.count = count;
    /** Sorts as the pages were opened. */
    this.id = `${source.id} ${`${number}`.padStart(5, "0")}`;
  }

  get rotation() {
    return this.choices.rotation ?? this.result?.found?.rotation ?? 0;
  }

  get cells() {
    return this.sheet ? rowsOf(this.sheet).flat() : [];
  }

  /** @returns {Reading} before any correction */
  get reading() {
    return JSON.parse(this.result?.found?.json ?? "null");
  }

  /** What a reading depends on, besides the options. */
  get #view() {
    return JSON.stringify([this.choices.crop, this.choices.rotation]);
  }

  /**
   * A result for another crop or turn is dropped, and no longer waited for.
   * @param {Choices} choices
   * @param {Result | null} [result]
   */
  choose(choices, result = this.result) {
    const before = this.#view;
    this.choices = choices;
    this.result = result?.view === this.#view ? result : null;
    if (before !== this.#view) this.stop();
    this.#show();
  }

  /** Forgets the reading, or stops it being made. */
  reset() {
    this.stop();
    this.choose(this.choices, null);
  }

  stop() {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.progress = null;
  }

  /**
   * @param {Options} options
   * @param {() => Promise<Blob>} open
   * @param {(frame: Frame) => void} onWholeFrame
   */
  async read(options, open, onWholeFrame) {
    const { signal } = this.#cancel;
    const { crop, rotation } = this.choices;
    const onProgress = (/** @type {number} */ fraction) => {
      this.progress = fraction;
      this.dispatchEvent(new Event("progress"));
    };
    /** @type {Found["size"]} */
    let size;
    const onFrame = (/** @type {Frame} */ frame) => {
      size = frame.size;
      if (!crop) onWholeFrame(frame);
    };
    /** @type {Result} */
    const result = { options, view: this.#view };
    onProgress(0);
    try {
      const how = { page: this.number, crop, rotation, signal, onProgress, onFrame };
      const reading = await readImage(await open(), { ...options, ...how });
      const sheet = await call("sheets.sheet", { reading }, { signal });
      const isMath = reading.numbers.some((number) => number.math);
      result.found = { sheet, json: JSON.stringify(reading), rotation: reading.rotation ?? 0, size, isMath };
    } catch (error) {
      const { message, code, reason } = /** @type {Failure} */ (error);
      result.error = { message, code, reason };
    }
    if (signal.aborted) return;
    this.progress = null;
    this.choose(this.choices, result);
  }

  /** @param {Cell} cell */
  symbolsOf(cell) {
    if (cell.typed || !cell.numbers.length) return cell.symbols ?? [];
    const { numbers } = this.reading;
    return cell.numbers.flatMap((index) => numbers[index].symbols);
  }

  /**
   * The ink in a box of the picture, as a taught set stores it; null if there is none.
   * @param {Box} box
   * @returns {Promise<import("../../runtime/store.js").Pixels | null>}
   */
  async inkIn(box) {
    const where = { page: this.number, crop: this.choices.crop };
    return callOnPicture(
      "picture.ink",
      await this.source.blob(),
      { box, rotation: this.rotation || undefined },
      where,
    );
  }

  #show() {
    const { crop, corrections } = this.choices;
    const found = this.result?.found;
    const shown = crop && found?.size && partOf(crop, [0, 0, ...found.size]);
    const inSight = corrections.filter(({ box }) => !shown || contains(shown, centreOf(box)));
    this.sheet = found ? corrected(found.sheet, inSight, this.rotation) : null;
    this.doubts = this.cells.filter((cell) => cell.status === "unsure").length;
    if (this.result?.options.alphabet === "math") this.#judge();
    this.dispatchEvent(new Event("change"));
  }

  /** Python says whether a typed equation is true. Typing does not wait for it, as it may be busy reading. */
  #judge() {
    for (const cell of this.cells.filter(
      ({ typed, status, text }) => typed && status === "ok" && /[<=>]/.test(text),
    )) {
      const { text } = cell;
      cell.holds = this.#verdicts.get(text);
      if (this.#verdicts.has(text)) continue;
      this.#verdicts.set(text, undefined);
      const judged = readTyped(text, { alphabet: "math" }).then(
        ({ numbers }) => {
          this.#verdicts.set(text, numbers[0]?.holds);
          this.#show();
        },
        () => this.#verdicts.delete(text),
      );
      this.judged = Promise.all([this.judged, judged]);
    }
  }
}
