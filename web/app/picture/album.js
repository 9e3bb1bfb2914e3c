/** The pictures that are open, read one after another. It outlives the view, which a new language rebuilds. */

import { Entry } from "./entry.js";

/** @typedef {import("../app.js").App["readOptions"]} Options */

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
