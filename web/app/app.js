/** What the views share: the drawing, the alphabet, and the model that reads it. */

import { preferences } from "./preferences.js";

/** @typedef {"digits" | "roman"} Alphabet */
/** @typedef {import("../inkdigit.js").ReadOptions["model"]} Model */

/**
 * A symbol that the user has put right, as strokes or as part of a picture.
 * @typedef {object} Correction
 * @property {string} text
 * @property {string} was
 * @property {Alphabet} alphabet
 * @property {import("../element/geometry.js").Stroke[]} [strokes]
 * @property {{width: number, height: number, ink: string}} [pixels]
 */

/** Fires `settings` when the alphabet or the model changes. */
export class App extends EventTarget {
  /** @type {Alphabet} */
  alphabet = preferences.get("alphabet") === "roman" ? "roman" : "digits";

  /** @type {Record<Alphabet, {model?: Model, label?: string}>} */
  #chosen = { digits: preferences.get("model.digits") ?? {}, roman: preferences.get("model.roman") ?? {} };

  /** @param {import("../element/ink-digit.js").InkDigit} pad */
  constructor(pad) {
    super();
    this.pad = pad;
  }

  /** Undefined stands for the alphabet's default. */
  get model() {
    return this.#chosen[this.alphabet].model;
  }

  get modelLabel() {
    return this.#chosen[this.alphabet].label;
  }

  get readOptions() {
    return { alphabet: this.alphabet, model: this.model };
  }

  /** @param {Alphabet} alphabet */
  setAlphabet(alphabet) {
    this.alphabet = alphabet;
    preferences.set("alphabet", alphabet);
    this.dispatchEvent(new Event("settings"));
  }

  /**
   * @param {Model} model a name, a taught set, or undefined for the default
   * @param {{label?: string, alphabet?: Alphabet}} [options]
   */
  useModel(model, { label, alphabet = "digits" } = {}) {
    const isName = typeof model === "string";
    this.#chosen[alphabet] = { model, label: label ?? (isName ? model : undefined) };
    preferences.set(`model.${alphabet}`, isName ? this.#chosen[alphabet] : null);
    this.dispatchEvent(new Event("settings"));
  }

  /** Keeps reading in step with the taught set in use, which any tab may change or delete. */
  async followTaught() {
    await (await import("./teach/hooks.js")).restore(this);
  }

  /** @param {Correction} correction */
  async offerToLearn(correction) {
    await (await import("./teach/hooks.js")).offerToLearn(correction, this);
  }
}
