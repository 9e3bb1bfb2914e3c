/** What the views share: the drawing, the alphabet, and the model that reads it. */

import { setNameOf } from "../runtime/store-names.js";
import { preferences } from "./preferences.js";

/** @typedef {import("../inkdigit.js").Alphabet} Alphabet */

/**
 * A symbol that the user has put right, as strokes or as part of a picture.
 * @typedef {object} Correction
 * @property {string} text
 * @property {Alphabet} alphabet
 * @property {import("../inkdigit.js").Stroke[]} [strokes]
 * @property {import("../runtime/store.js").Pixels} [pixels]
 */

/** Fires `settings` when the alphabet or the model changes. */
export class App extends EventTarget {
  /** @type {Alphabet} */
  alphabet = preferences.get("alphabet") === "roman" ? "roman" : "digits";

  /** @type {Record<Alphabet, string | undefined>} */
  #models = { digits: preferences.get("model.digits")?.model, roman: preferences.get("model.roman")?.model };

  /** @param {import("../inkdigit.js").InkDigitElement} pad */
  constructor(pad) {
    super();
    this.pad = pad;
    this.addEventListener("settings", () => this.followTaught());
  }

  /** A shipped model's name or a stored set's "taught:NAME"; undefined for the alphabet's default. */
  get model() {
    return this.#models[this.alphabet];
  }

  /** The name of the stored set that reads, if one does. */
  get setName() {
    return setNameOf(this.model);
  }

  get readOptions() {
    return { alphabet: this.alphabet, model: this.model };
  }

  /** @param {Alphabet} alphabet */
  setAlphabet(alphabet) {
    this.use(alphabet, this.#models[alphabet]);
  }

  /**
   * @param {Alphabet} alphabet
   * @param {string | undefined} model
   */
  use(alphabet, model) {
    this.alphabet = alphabet;
    this.#models[alphabet] = model;
    preferences.set("alphabet", alphabet);
    preferences.set(`model.${alphabet}`, { model });
    this.dispatchEvent(new Event("settings"));
  }

  /** Keeps reading in step with the stored set in use, which any tab may change or delete. */
  async followTaught() {
    if (this.setName !== undefined) await (await import("./teach/in-use.js")).follow(this);
  }

  /** @param {Correction} correction */
  async offerToLearn(correction) {
    (await import("./teach/learn.js")).offerToLearn(correction, this);
  }
}
