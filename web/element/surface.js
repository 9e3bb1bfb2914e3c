/** The writing surface: each gesture on it draws, erases, or asks about a symbol. */

import { h } from "./dom.js";
import { passesNear, pointsAlong } from "./geometry.js";
import { Marks } from "./marks.js";
import { forgetPen, isPenEraser, trackPointers } from "./pointers.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */
/** @typedef {import("./pointers.js").Contact} Contact */

/**
 * @typedef {object} Owner
 * @property {() => boolean} isEnabled
 * @property {() => boolean} allowsPoints whether a decimal point may be written
 * @property {(strokes: Stroke[]) => void} onink
 * @property {(mark: import("./marks.js").Mark) => void} onchoose
 * @property {import("./i18n.js").Translate} t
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

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#marks = new Marks(owner.onchoose, owner.t);
    const attributes = { class: "surface", part: "surface", tabindex: -1 };
    this.element = h("div", attributes, this.#marks.element, this.#sheet.element);
    trackPointers(this.element, {
      accepts: owner.isEnabled,
      locate: (event) => this.#sheet.locate(event),
      preview: (contact) => this.#preview(contact),
      finish: (contact, isTap) => this.#finish(contact, isTap),
    });
    // Focus makes the shortcuts work; in the text field it would raise a phone's keyboard.
    this.element.addEventListener("pointerdown", () => {
      if (owner.isEnabled()) this.element.focus({ preventScroll: true });
    });
    new ResizeObserver(() => this.#refit()).observe(this.element);
  }

  /**
   * @param {Stroke[]} strokes
   * @param {import("../inkdigit.js").NumberReading[]} [numbers] while they are unknown, the last boxes stay
   */
  show(strokes, numbers = this.#numbers) {
    const before = this.#strokes;
    this.#strokes = strokes;
    this.#numbers = strokes.length ? numbers : [];
    if (strokes !== before) {
      // Undoing a stroke leaves the others where they are.
      const isUndone = strokes.length > 0 && strokes.every((stroke, index) => stroke === before[index]);
      if (!isUndone) this.#sheet.fit(strokes);
      this.#sheet.show(strokes);
      if (strokes.length === 0) forgetPen();
    }
    this.#showMarks();
  }

  #refit() {
    if (this.#isWriting) return;
    this.#sheet.fit(this.#strokes);
    this.#showMarks();
  }

  /** Not in mid-stroke: a touch that began on a box could end with that box. */
  #showMarks() {
    if (!this.#isWriting) this.#marks.show(this.#numbers, this.#sheet.view);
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
    // A quick sweep has few points, and must not jump over a stroke.
    const sweep = pointsAlong(path.slice(Math.max(this.#erasedUpTo - 1, 0)), reach);
    const isSpared = (/** @type {Stroke} */ stroke) =>
      !sweep.some((point) => passesNear(stroke, point, reach));
    this.#erasedUpTo = path.length;
    this.#spared = (this.#spared ?? this.#strokes).filter(isSpared);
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
    if (strokes.length === 0) this.#sheet.fit(strokes);
    this.#owner.onink(strokes);
  }

  /** @param {Contact} contact */
  #erases(contact) {
    return this.erasing || isPenEraser(contact);
  }
}
