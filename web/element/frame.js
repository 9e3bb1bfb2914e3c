/** Everything in a pad's shadow tree around the surface: text field, tools, keys, progress and status. */

import { h, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { keyboardFor } from "./numerals.js";
import { isEnter, SHORTCUTS, toolFor } from "./shortcuts.js";
import { canRetry, describeError, findProblem } from "./validity.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./ink-digit.js").InkDigit} InkDigit */
/** @typedef {import("./shortcuts.js").Tool} Tool */

/**
 * @typedef {object} Owner
 * @property {(text: string) => void} ontype
 * @property {() => void} ontyped the text is finished, by Enter or by leaving the field
 * @property {() => void} onsubmit
 * @property {import("./i18n.js").Translate} t
 */

const TOOLS = /** @type {Tool[]} */ (Object.keys(SHORTCUTS));
const DEFAULT_TOOLS = "undo clear";
const LONGEST_TEXT = 1000;

export class Frame {
  field = h("input", { part: "field", autocomplete: "off", spellcheck: "false", maxlength: LONGEST_TEXT });

  #placeholder = h("span", { class: "placeholder", part: "placeholder" });
  #message = h("span", { role: "status" });
  #retry = h("button", { type: "button", class: "retry", part: "retry", onclick: () => this.#host.retry() });
  #status = h("div", { class: "status", part: "status" }, this.#message, this.#retry);
  #progress = h("progress", { part: "progress" });
  #tools = new Map(TOOLS.map((tool) => [tool, toolButton(tool, () => this.#host.useTool(tool))]));
  #isTyping = false;
  /** @type {InkDigit} */
  #host;
  #owner;
  #surface;

  /**
   * @param {InkDigit} host
   * @param {import("./surface.js").Surface} surface
   * @param {Owner} owner
   */
  constructor(host, surface, owner) {
    this.#host = host;
    this.#surface = surface;
    this.#owner = owner;
    surface.element.prepend(this.#placeholder);
    // The field comes first so that a label's click, and `focus()`, land in it.
    const bar = h("div", { class: "bar", part: "bar" }, this.field, h("slot"), [...this.#tools.values()]);
    this.element = h("div", { class: "frame" }, bar, this.#status, this.#progress, surface.element);

    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.field.addEventListener("change", () => this.#finishTyping());
    this.field.addEventListener("input", (event) => {
      event.stopPropagation();
      this.#isTyping = true;
      owner.ontype(this.field.value);
    });
  }

  /** Takes up the host's attributes, labels and language. */
  label() {
    const [host, { t }] = [this.#host, this.#owner];
    const labelText = [...host.labels].map((label) => label.textContent?.trim()).join(" ");
    this.field.ariaLabel = host.ariaLabel || labelText || t("field");
    this.field.placeholder = t("type");
    this.field.ariaRequired = `${host.required}`;
    this.field.inputMode = host.inputMode || keyboardFor(host);
    this.#placeholder.textContent = host.getAttribute("placeholder") ?? t("placeholder");
    this.#surface.corner.ariaLabel = t("clear");
    this.#retry.textContent = t("retry");
    this.#progress.ariaLabel = t("loading");
    for (const [tool, button] of this.#tools) {
      button.ariaLabel = t(tool);
      button.title = `${t(tool)} (${SHORTCUTS[tool].replace("Control", "Ctrl")})`;
      button.hidden = !this.#offers(tool) || host.readOnly;
    }
  }

  /**
   * @param {Entry} entry
   * @param {{runtime: ReturnType<typeof import("../runtime/client.js").getState> | null, erasing: boolean}} context
   */
  show(entry, { runtime, erasing }) {
    const { reading, error, content } = entry;
    const disabled = this.#host.matches(":disabled");
    this.element.dataset.state = error ? "failed" : (reading?.status ?? "pending");
    this.element.dataset.holds = content.typed ? "text" : content.strokes.length ? "ink" : "nothing";
    this.element.classList.toggle("erasing", erasing);
    this.#progress.hidden = runtime?.phase !== "loading";
    this.#progress.value = runtime?.progress ?? 0;

    const text = content.typed || this.#host.value.replaceAll("\n", " ");
    // Setting the same text again would move the caret.
    if (this.field.value !== text) this.field.value = text;
    this.field.disabled = disabled;
    this.field.readOnly = this.#host.readOnly;

    const usable = {
      undo: entry.canUndo,
      redo: entry.canRedo,
      erase: content.strokes.length > 0,
      clear: !entry.isBlank,
    };
    for (const [tool, button] of this.#tools) {
      button.disabled = disabled;
      // Not `disabled`, which would drop the keyboard's focus when the last step is undone.
      button.ariaDisabled = `${!usable[tool]}`;
      if (tool === "erase") button.ariaPressed = `${erasing}`;
    }
    this.#showStatus(entry, error ?? (runtime?.phase === "failed" && !content.typed ? runtime.error : null));
  }

  /**
   * @param {Entry} entry
   * @param {Entry["error"]} error
   */
  #showStatus(entry, error) {
    const { t } = this.#owner;
    const isSettled = entry.reading !== null && entry.reading.status !== "empty";
    const problem = isSettled ? findProblem(entry, this.#host, t)?.message : undefined;
    const isTooOld = error?.code === "unsupported";
    const complaint = isTooOld ? t("typeInstead") : error ? describeError(error, t) : problem;
    const echo = isSettled && !entry.content.typed ? t("read", { text: this.#host.value }) : "";
    setText(this.#message, complaint ?? echo);
    this.#status.classList.toggle("quiet", !complaint);
    this.field.ariaInvalid = `${problem !== undefined}`;
    this.#retry.hidden = !error || !canRetry(error);
  }

  /** @param {Tool} tool */
  #offers(tool) {
    return (this.#host.getAttribute("tools") ?? DEFAULT_TOOLS).split(/\s+/).includes(tool);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key } = event;
    const tool = target === this.field || this.#host.readOnly ? undefined : toolFor(event);
    if (isEnter(event) && (target === this.field || target === this.#surface.element)) {
      this.#finishTyping();
      this.#owner.onsubmit();
    } else if (tool && (tool !== "erase" || this.#offers(tool))) {
      event.preventDefault();
      this.#host.useTool(tool);
    } else if (
      (target === this.#surface.element || this.#host.length === 1) &&
      /^\S$/.test(key) &&
      !event.ctrlKey &&
      !event.metaKey
    ) {
      // The character then lands in the field, in place of what is there.
      this.field.select();
    }
  }

  #finishTyping() {
    if (!this.#isTyping) return;
    this.#isTyping = false;
    this.#owner.ontyped();
  }
}

/**
 * @param {Tool} tool
 * @param {() => void} onclick
 */
function toolButton(tool, onclick) {
  const button = iconButton(tool === "clear" ? "trash" : tool, tool, onclick);
  button.setAttribute("part", `tool ${tool}`);
  button.setAttribute("aria-keyshortcuts", SHORTCUTS[tool]);
  // Without it Safari passes a click's focus on to the field, which raises the keyboard.
  button.tabIndex = 0;
  return button;
}
