/** What the views share: the drawing, the alphabet, and the model that reads it. */

import { isShipped } from "../runtime/store-names.js";
import { preferences } from "./preferences.js";

/** @typedef {import("../inkdigit.js").Alphabet} Alphabet */

export const ALPHABETS = /** @type {const} */ (["digits", "math", "roman"]);

/**
 * A symbol that the user has put right, as strokes or as part of a picture.
 * @typedef {object} Correction
 * @property {string} text
 * @property {Alphabet} alphabet
 * @property {import("../inkdigit.js").Stroke[]} [strokes]
 * @property {import("../runtime/store.js").Pixels} [pixels]
 */

/** Fires `settings` when the alphabet or the model changes, and `clear` when all work is to be forgotten. */
export class App extends EventTarget {
  /** @type {Alphabet} */
  alphabet = ALPHABETS.find((known) => known === preferences.get("alphabet")) ?? "digits";
  /** @type {{prompt: () => unknown} | undefined} the browser's offer to install the page, if it has made one */
  installOffer;

  /** @type {Record<"digits" | "roman", {model?: string, name?: string} | undefined>} */
  #choices = { digits: preferences.get("model.digits"), roman: preferences.get("model.roman") };

  /** @param {import("../inkdigit.js").InkDigitElement} pad */
  constructor(pad) {
    super();
    this.pad = pad;
    this.addEventListener("settings", () => this.followModel());
  }

  /** Maths is written in digits, and is read with the same model. */
  get numerals() {
    return this.alphabet === "roman" ? "roman" : "digits";
  }

  /** Undefined for the alphabet's default. */
  get model() {
    return this.#choices[this.numerals]?.model;
  }

  /** What a person calls the model. */
  get modelName() {
    return this.#choices[this.numerals]?.name ?? this.model;
  }

  get readOptions() {
    return { alphabet: this.alphabet, model: this.model };
  }

  /** @param {Alphabet} alphabet */
  setAlphabet(alphabet) {
    this.alphabet = alphabet;
    this.use(alphabet, this.model, this.modelName);
  }

  /**
   * @param {Alphabet} alphabet
   * @param {string | undefined} model
   * @param {string} [name]
   */
  use(alphabet, model, name) {
    this.alphabet = alphabet;
    this.#choices[this.numerals] = { model, name };
    preferences.set("alphabet", alphabet);
    preferences.set(`model.${this.numerals}`, { model, name });
    this.dispatchEvent(new Event("settings"));
  }

  /** Keeps reading in step with a model that does not ship, which any tab may change or delete. */
  async followModel() {
    if (!isShipped(this.model)) await (await import("./teach/in-use.js")).follow(this);
  }

  /** @param {Correction} correction */
  async offerToLearn(correction) {
    (await import("./teach/learn.js")).offerToLearn(correction, this);
  }
}
