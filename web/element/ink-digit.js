/** `<ink-digit>`: a form control in which one writes a number by hand. See docs/element.md. */

import { getState, start, watch } from "../runtime/client.js";
import { chooseAlternative, closeChooser } from "./chooser.js";
import { BLANK, contentFromState, contentToState } from "./content.js";
import { symbolsOf } from "./corrections.js";
import { Echo } from "./echo.js";
import { Entry } from "./entry.js";
import { inkToPng, inkToSvg } from "./export.js";
import { FormControl } from "./form-control.js";
import { Frame } from "./frame.js";
import { copyStrokes, strokesOfSymbol } from "./geometry.js";
import { translator } from "./i18n.js";
import { strings } from "./strings.js";
import { padStyles } from "./styles.js";
import { Surface } from "./surface.js";
import { TypedOnly } from "./typed-only.js";
import { findProblem } from "./validity.js";

/** @typedef {import("../inkdigit.js").ReadOptions} ReadOptions */
/** @typedef {import("../inkdigit.js").SymbolReading} SymbolReading */

const READING_ATTRIBUTES = ["alphabet", "allow", "model", "length", "multiple", "ink-only"];
const FORM_ATTRIBUTES = ["value", "required", "min", "max"];
const FRAME_ATTRIBUTES = ["tools", "readonly", "placeholder", "lang", "aria-label", "inputmode"];

export class InkDigit extends FormControl {
  static observedAttributes = [...READING_ATTRIBUTES, ...FORM_ATTRIBUTES, ...FRAME_ATTRIBUTES];

  #t = translator(strings, this);
  #entry = new Entry(
    () => this.#readOptions,
    () => this.#onReading(),
  );
  #surface = new Surface({
    isEnabled: () => !this.matches(":disabled") && !this.readOnly && !this.#isTooOld,
    hasText: () => this.#entry.content.typed !== "",
    rules: () => this,
    onstroke: (stroke, afterPause) => this.#act(() => this.#entry.write(stroke, afterPause)),
    onerase: (spared) => this.#act(() => this.#entry.draw(spared)),
    onedit: () => this.length === 1 || this.#frame.field.focus(),
    onchoose: (mark) => this.#choose(mark),
    t: this.#t,
  });
  #frame = new Frame(this, this.#surface, {
    ontype: (text) => this.#act(() => this.#entry.type(text), ["input"]),
    ontyped: () => (this.#isPending ? this.#owed.push("change") : this.#fire("change")),
    onsubmit: () =>
      this.#isPending && this.#entry.content.typed ? this.#owed.push("submit") : this.submitImplicitly(),
    t: this.#t,
  });
  /** @type {ReadOptions["model"]} a model given as an object, which no attribute can hold */
  #modelObject;
  /** The strokes that the last `ink` event told of. */
  #announced = this.#entry.content.strokes;
  /** The events owed once the reading settles. As in native controls, a script's `value` and a reset owe none. */
  #owed = /** @type {string[]} */ ([]);
  /** Once it is edited, the `value` attribute no longer sets the pad. */
  #isDirty = false;
  #echo = new Echo();
  /** @type {boolean | undefined} */
  #wasSingle;
  #unwatch = () => {};

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [padStyles()];
    root.append(this.#frame.element);
    this.addEventListener("focusin", () => this.#frame.label());
  }

  connectedCallback() {
    this.adoptEarlyProperties();
    if (!this.hasAttribute("role")) this.setAttribute("role", "group");
    this.#frame.label();
    this.#render();
    let wasReady = true;
    this.#unwatch = watch(({ phase }) => {
      // Any pad's retry revives them all.
      if (phase === "ready" && !wasReady && this.error) this.#act(() => this.#entry.refresh());
      wasReady = phase === "ready";
      this.#showFrame();
    });
    // A failure reaches the pad through `watch`.
    if (this.#readOptions && getState().phase === "idle") start().catch(() => {});
  }

  disconnectedCallback() {
    this.#unwatch();
    closeChooser(this.#frame.element);
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if (name === "model" && now !== null) this.#modelObject = undefined;
    this.#frame.label();
    if (name === "value" && !this.#isDirty) this.formResetCallback();
    else if (READING_ATTRIBUTES.includes(name) && before !== now) this.#readAgain();
    else this.#render();
  }

  formResetCallback() {
    this.#setText(this.getAttribute("value") ?? "");
    this.#isDirty = false;
    this.#render();
  }

  formAssociatedCallback() {
    // Whether it holds one number depends on the form.
    if (this.#wasSingle !== this.#readOptions?.single) this.#readAgain();
  }

  formDisabledCallback() {
    closeChooser(this.#frame.element);
    this.#render();
  }

  /**
   * @param {string} state
   * @param {"restore" | "autocomplete"} mode
   */
  formStateRestoreCallback(state, mode) {
    if (!this.name || this.#isDirty) return;
    if (mode === "restore" && state.startsWith("{")) this.state = state;
    else this.#setText(state);
  }

  /** The text when the reading is `ok`, else empty. */
  get value() {
    return this.reading?.status === "ok" ? this.reading.text : "";
  }

  set value(value) {
    const text = `${value ?? ""}`;
    if (this.#echo.is(text)) this.#isDirty = true;
    else this.#setText(text);
  }

  get valueAsNumber() {
    return this.reading?.value ?? Number.NaN;
  }

  /** Null while the ink is being read, and after a failure. */
  get reading() {
    return this.#entry.reading;
  }

  /** Why the ink could not be read, or null. */
  get error() {
    return this.#entry.error;
  }

  get strokes() {
    return copyStrokes(this.#entry.content.strokes);
  }

  set strokes(strokes) {
    const copy = copyStrokes(strokes);
    this.#act(() => this.#entry.draw(copy));
    this.#echo.stop();
  }

  /** The ink or typed text, with its corrections, as text to store. Setting it fires what setting `value` does. */
  get state() {
    return contentToState(this.#entry.content);
  }

  set state(state) {
    this.#reset(contentFromState(state));
  }

  get model() {
    return this.#modelObject ?? (this.getAttribute("model") || undefined);
  }

  /** Always reads again: a taught set may have changed under the same name. */
  set model(model) {
    const before = this.getAttribute("model");
    this.#modelObject = typeof model === "string" ? undefined : model;
    if (typeof model === "string") this.setAttribute("model", model);
    else this.removeAttribute("model");
    if (before === this.getAttribute("model")) this.#readAgain();
  }

  clear() {
    if (!this.#entry.isBlank) this.#act(() => this.#entry.draw([]));
  }

  undo() {
    if (this.#entry.canUndo) this.#act(() => this.#entry.undo());
  }

  redo() {
    if (this.#entry.canRedo) this.#act(() => this.#entry.redo());
  }

  /** @param {import("./shortcuts.js").Tool} tool does what its button does */
  useTool(tool) {
    if (tool !== "erase") return this[tool]();
    this.#surface.erasing = !this.#surface.erasing;
    this.#render();
  }

  toSVG() {
    return inkToSvg(this.#entry.content.strokes);
  }

  toPNG(scale = 2) {
    return inkToPng(this.#entry.content.strokes, scale);
  }

  /** Loads the runtime again after a failure, and reads what was drawn. */
  retry() {
    start().catch(() => {});
    this.#readAgain();
  }

  /**
   * Decides what one of the reading's symbols is, as a tap on its box does.
   * @param {SymbolReading} symbol
   * @param {string} text
   */
  correct(symbol, text) {
    const strokes = copyStrokes(strokesOfSymbol(this.#entry.content.strokes, symbol, this.#symbols));
    this.#act(() => this.#entry.correct([[symbol, text]]));
    this.dispatchEvent(new CustomEvent("correct", { bubbles: true, detail: { symbol, text, strokes } }));
  }

  /** Accepts an unsure reading's best guess. */
  confirm() {
    const symbols = this.#symbols;
    if (symbols.length) this.#act(() => this.#entry.correct(symbols.map((each) => [each, each.text])));
  }

  get #symbols() {
    return this.reading ? symbolsOf(this.reading) : [];
  }

  get #readOptions() {
    const { alphabet, allow, model, length } = this;
    return this.hasAttribute("ink-only") ? null : { alphabet, allow, model, length, single: this.isSingle() };
  }

  get #isPending() {
    return !this.reading && !this.error;
  }

  get #isTooOld() {
    return this.#readOptions !== null && getState().error?.code === "unsupported";
  }

  /** @param {string} typed */
  #setText(typed) {
    this.#reset({ ...BLANK, typed });
  }

  /** @param {import("./content.js").Content} content */
  #reset(content) {
    this.#echo.expect("");
    this.#act(() => this.#entry.reset(content), []);
    this.#echo.stop();
  }

  #readAgain() {
    if (this.#entry.isBlank) return this.#render();
    closeChooser(this.#frame.element);
    if (!this.#entry.content.typed) this.#owed = ["input", "change"];
    this.#entry.refresh();
  }

  /**
   * @param {() => unknown} edit
   * @param {string[]} [events]
   */
  #act(edit, events = ["input", "change"]) {
    closeChooser(this.#frame.element);
    this.#isDirty = true;
    this.#owed = events;
    edit();
  }

  #onReading() {
    this.#render();
    this.#wasSingle = this.#readOptions?.single;
    this.#echo.expect(this.#isPending ? undefined : this.value);
    const { strokes } = this.#entry.content;
    const isNewInk = strokes !== this.#announced && strokes.length + this.#announced.length > 0;
    this.#announced = strokes;
    const owed = this.#isPending ? [] : this.#owed.splice(0);
    for (const type of [...(isNewInk ? ["ink"] : []), "reading", ...owed]) this.#fire(type);
  }

  /** @param {string} type */
  #fire(type) {
    if (type === "submit") this.submitImplicitly();
    else this.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
  }

  /** @param {import("./marks.js").Mark} mark */
  async #choose({ symbol, button }) {
    button.ariaExpanded = "true";
    const text = await chooseAlternative(button, symbol, this.#readOptions ?? {});
    button.ariaExpanded = "false";
    if (text !== null) this.correct(symbol, text);
  }

  #render() {
    const { content, reading, error } = this.#entry;
    this.#surface.erasing &&= content.strokes.length > 0;
    this.#surface.show(content.strokes, error ? [] : reading?.numbers);
    this.internals.setFormValue(this.value, this.name && this.#isDirty ? this.state : null);
    this.setProblem(findProblem(this.#entry, this, this.#t), this.#frame.field);
    this.#showFrame();
  }

  #showFrame() {
    const runtime = this.#readOptions ? getState() : null;
    this.#frame.show(this.#entry, { runtime, erasing: this.#surface.erasing });
  }
}

if (globalThis.customElements && !customElements.get("ink-digit")) {
  const isRecent = "ElementInternals" in globalThis && "setFormValue" in ElementInternals.prototype;
  customElements.define("ink-digit", isRecent && "adoptedStyleSheets" in document ? InkDigit : TypedOnly);
}
