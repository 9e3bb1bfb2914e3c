/** The writing surface: each gesture on it draws, erases, scrolls, or asks about a symbol. */

import { h } from "./dom.js";
import { awaitsDot, passesNear, pointsAlong, strokesOfSymbol } from "./geometry.js";
import { iconButton } from "./icons.js";
import { Marks } from "./marks.js";
import { forgetPen, isPenEraser, trackPointers } from "./pointers.js";
import { isScratch, scratchedOut } from "./scratch.js";
import { Sheet } from "./sheet.js";
import { scrollIfSwipe } from "./swipe.js";

/** @typedef {import("../inkdigit.js").Stroke} Stroke */
/** @typedef {import("./pointers.js").Contact} Contact */

/**
 * @typedef {object} Owner
 * @property {() => boolean} isEnabled
 * @property {() => boolean} hasText whether the pad holds typed text
 * @property {() => {alphabet: string, length?: number, form: unknown}} rules
 * @property {(stroke: Stroke, afterPause: boolean) => void} onstroke
 * @property {(spared: Stroke[]) => void} onerase
 * @property {(mark: import("./marks.js").Mark) => void} onchoose
 * @property {() => void} onedit typed text was tapped
 * @property {import("./i18n.js").Translate} t
 */

const ERASER_REACH = 12;
/** What comes this soon after a stroke still belongs to the same symbol, like the dot in a zero. */
const STILL_WRITING_MS = 600;

export class Surface {
  erasing = false;
  /** A small pad's clear button. It is part of the surface, so that a stroke can begin on it. */
  corner = iconButton("close", "", ({ detail }) => detail === 0 && this.#owner.onerase([]));

  /** @type {Stroke[]} */
  #strokes = [];
  /** @type {import("../inkdigit.js").NumberReading[]} */
  #numbers = [];
  /** @type {Stroke[] | null} what the eraser has spared so far */
  #spared = null;
  #erasedUpTo = 0;
  #lastStrokeAt = -Infinity;
  #hadFocus = false;
  /** @type {Stroke | undefined} the last stroke that came from the hand */
  #written;
  #sheet = new Sheet();
  #marks;
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.#marks = new Marks((mark) => owner.isEnabled() && owner.onchoose(mark), owner.t);
    this.corner.className = "corner";
    this.corner.setAttribute("part", "tool clear");
    const attributes = { class: "surface", part: "surface", tabindex: -1 };
    this.element = h("div", attributes, this.#marks.element, this.#sheet.element, this.corner);
    trackPointers(this.element, {
      accepts: owner.isEnabled,
      locate: (event) => this.#sheet.locate(event),
      preview: (contact) => this.#preview(contact),
      finish: (contact, isTap) => this.#finish(contact, isTap),
    });
    // Focus makes the shortcuts work; in the text field it would raise a phone's keyboard.
    this.element.addEventListener("pointerdown", () => {
      this.#hadFocus = /** @type {ShadowRoot} */ (this.element.getRootNode()).activeElement !== null;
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
      // Ink that is in view, or has just been written, must not move under the pen.
      const inView = new Set([...before, this.#written]);
      if (strokes.length === 0 || !strokes.every((stroke) => inView.has(stroke))) this.#sheet.fit(strokes);
      this.#written = undefined;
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
    const owner = this.#owner;
    if (this.#erases(contact)) {
      if (this.#spared && this.#spared.length < this.#strokes.length) owner.onerase(this.#spared);
      return;
    }
    const afterPause = contact.down.timeStamp - this.#lastStrokeAt >= STILL_WRITING_MS;
    const isGesture = isTap ? this.#tap(contact, afterPause) : this.#scratch(contact) || this.#swipe(contact);
    if (isGesture) return;
    this.#lastStrokeAt = performance.now();
    this.#written = contact.points;
    owner.onstroke(contact.points, afterPause);
  }

  /**
   * @param {Contact} contact
   * @param {boolean} afterPause
   * @returns {boolean} false if the tap is a dot
   */
  #tap({ down, target, points }, afterPause) {
    const owner = this.#owner;
    const { alphabet, length } = owner.rules();
    const isOfDivision = !length && awaitsDot(this.#strokes, points[0]);
    const pointsAllowed = alphabet !== "roman" && !length;
    const mark = !isOfDivision && this.#marks.at(down, { pointsAllowed, stillWriting: !afterPause });
    if (this.corner.contains(target)) owner.onerase([]);
    else if (owner.hasText()) owner.onedit();
    else if (mark) owner.onchoose(mark);
    // Among digits alone, a dot by itself means nothing.
    else return Boolean(length) && alphabet !== "roman" && (afterPause || this.#strokes.length === 0);
    return true;
  }

  /**
   * A scratch takes whole symbols: half of a 4 would be read as something else.
   * @param {Contact} contact
   */
  #scratch({ points }) {
    const strokes = this.#strokes;
    const gone = new Set(scratchedOut(points, strokes));
    if (gone.size === 0 && !(this.#owner.hasText() && isScratch(points))) return false;
    const symbols = this.#numbers.flatMap((number) => number.symbols);
    const groups = symbols.map((symbol) => strokesOfSymbol(strokes, symbol, symbols));
    for (const stroke of groups.filter((group) => group.some((each) => gone.has(each))).flat())
      gone.add(stroke);
    this.#owner.onerase(strokes.filter((stroke) => !gone.has(stroke)));
    return true;
  }

  /** @param {Contact} contact */
  #swipe(contact) {
    const { form, length } = this.#owner.rules();
    const guardsAnswer = Boolean(form) && (this.#strokes.length > 0 || this.#owner.hasText());
    // One digit is there to be written over, with a 1 as with any other.
    return scrollIfSwipe(contact, this.element, { guardsAnswer, hadFocus: this.#hadFocus || length === 1 });
  }

  /** @param {Contact} contact */
  #erases(contact) {
    return this.erasing || isPenEraser(contact);
  }
}
