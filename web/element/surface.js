/** The writing surface: each gesture on it draws, erases, or asks about a symbol. */

import { h } from "./dom.js";
import { passesNear } from "./geometry.js";
import { Marks } from "./marks.js";
import { forgetPen, isPenEraser, trackPointers } from "./pointers.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./geometry.js").Stroke} Stroke */
/** @typedef {import("./pointers.js").Contact} Contact */

/**
 * @typedef {object} Owner
 * @property {() => boolean} isEnabled
 * @property {() => boolean} allowsPoints whether a decimal point may be written
 * @property {(strokes: Stroke[]) => void} onink
 * @property {(mark: import("./marks.js").Mark) => void} onchoose
 * @property {(key: string, params?: object) => string} t
 */

const ERASER_REACH = 12;
/** A tap on a symbol this soon after a stroke still belongs to the writing, like the dot in a zero. */
const STILL_WRITING_MS = 600;

export class Surface {
  erasing = false;

  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {import("../inkdigit.js").NumberReading[]} */
  #numbers = [];
  /** @type {Stroke[] | null} what the eraser has spared so far */
  #spared = null;
  #erasedUpTo = 0;
  #lastStrokeAt = -Infinity;
  #sheet = new Sheet();
  #marks;
  #owner;

  /**
   * @param {Owner} owner
   * @param {HTMLElement} placeholder
   */
  constructor(owner, placeholder) {
    this.#owner = owner;
    this.#marks = new Marks(owner.onchoose);
    const attributes = { class: "surface", part: "surface", tabindex: -1 };
    this.element = h("div", attributes, placeholder, this.#marks.element, this.#sheet.element);
    trackPointers(this.element, {
      accepts: owner.isEnabled,
      locate: (event) => this.#sheet.locate(event),
      preview: (contact) => this.#preview(contact),
      finish: (contact, isTap) => this.#finish(contact, isTap),
    });
    // Focus makes the shortcuts work; in the text field it would raise a phone's keyboard.
    this.element.addEventListener("pointerdown", () => owner.isEnabled() && this.focus());
    new ResizeObserver(() => this.#refit()).observe(this.element);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /**
   * @param {Stroke[]} strokes
   * @param {Pick<import("../inkdigit.js").Reading, "numbers"> | null} reading while null, the last boxes stay
   */
  show(strokes, reading) {
    const before = this.#strokes;
    this.#strokes = strokes;
    if (reading) this.#numbers = strokes.length ? reading.numbers : [];
    if (strokes !== before) {
      this.#sheet.show(strokes);
      // Undoing a stroke leaves the others where they are.
      const isUndone = strokes.length > 0 && strokes.every((stroke, index) => stroke === before[index]);
      if (!isUndone) this.#sheet.fit();
      if (strokes.length === 0) forgetPen();
    }
    this.#showMarks();
  }

  #refit() {
    if (this.#isWriting) return;
    this.#sheet.fit();
    this.#showMarks();
  }

  /** Not in mid-stroke: a touch that began on a box could end with that box. */
  #showMarks() {
    if (!this.#isWriting) this.#marks.show(this.#numbers, this.#sheet.view, this.#owner.t);
  }

  get #isWriting() {
    return this.element.classList.contains("writing");
  }

  /** @param {Contact | null} contact */
  #preview(contact) {
    this.element.classList.toggle("writing", contact !== null);
    this.#showMarks();
    if (contact && this.#erases(contact)) return this.#erase(contact.points);
    this.#sheet.preview(contact?.points ?? null);
    if (this.#spared) this.#sheet.show(this.#strokes);
    [this.#spared, this.#erasedUpTo] = [null, 0];
  }

  /** @param {Stroke} path the eraser's way so far */
  #erase(path) {
    const reach = ERASER_REACH / this.#sheet.view.scale;
    const sweep = path.slice(Math.max(this.#erasedUpTo - 1, 0));
    this.#erasedUpTo = path.length;
    this.#spared = (this.#spared ?? this.#strokes).filter((stroke) => !touches(stroke, sweep, reach));
    this.#sheet.show(this.#spared);
  }

  /**
   * @param {Contact} contact
   * @param {boolean} isTap
   */
  #finish(contact, isTap) {
    if (this.#erases(contact)) {
      if (this.#spared && this.#spared.length < this.#strokes.length) this.#commit(this.#spared);
      return;
    }
    const stillWriting = contact.down.timeStamp - this.#lastStrokeAt < STILL_WRITING_MS;
    const mark =
      isTap && this.#marks.at(contact.down, { pointsAllowed: this.#owner.allowsPoints(), stillWriting });
    if (mark) return this.#owner.onchoose(mark);
    this.#lastStrokeAt = performance.now();
    this.#commit([...this.#strokes, contact.points]);
  }

  /**
   * Ink that comes from the hand is shown here first, so that `show` does not move the view under the pen.
   * @param {Stroke[]} strokes
   */
  #commit(strokes) {
    this.#strokes = strokes;
    this.#sheet.show(strokes);
    if (strokes.length === 0) this.#sheet.fit();
    this.#owner.onink(strokes);
  }

  /** @param {Contact} contact */
  #erases(contact) {
    return this.erasing || isPenEraser(contact);
  }
}

/**
 * A quick sweep has few points, so it is tested at steps no longer than the eraser's reach.
 * @param {Stroke} stroke
 * @param {Stroke} sweep
 * @param {number} reach
 */
function touches(stroke, sweep, reach) {
  return sweep.some(([x, y], index) => {
    const [fromX, fromY] = sweep[Math.max(index - 1, 0)];
    const steps = Math.ceil(Math.hypot(x - fromX, y - fromY) / reach) || 1;
    const shares = Array.from({ length: steps }, (_, step) => step / steps);
    return shares.some((share) =>
      passesNear(stroke, [x + (fromX - x) * share, y + (fromY - y) * share], reach),
    );
  });
}
