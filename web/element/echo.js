/** A framework hands each value back to its control. That must not wipe ink which is still being written. */

/** An empty value set this soon after the pad gave one is an echo. Later, it is a wish to clear the pad. */
const ECHO_MS = 50;

export class Echo {
  /** The value before the reading that is pending, if one is. */
  #settled = "";
  #isFresh = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string | undefined} value what the pad now gives; undefined while a reading is pending */
  expect(value) {
    this.#settled = value ?? this.#settled;
    this.#isFresh = !value;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), ECHO_MS);
  }

  /** A script that has just filled the pad means it when it empties it. */
  stop() {
    this.#isFresh = false;
  }

  /** @param {string} value one that a script sets */
  is(value) {
    return value ? value === this.#settled : this.#isFresh;
  }
}
