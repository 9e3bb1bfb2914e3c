/** Everything in a pad's shadow tree around the surface: text field, tools, progress and status. */

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { SHORTCUTS } from "./shortcuts.js";
import { canRetry, describeError, findProblem } from "./validity.js";

/** @typedef {import("./shortcuts.js").Tool} Tool */

const TOOLS = /** @type {Tool[]} */ (Object.keys(SHORTCUTS));

export class Frame {
  field = h("input", {
    class: "field",
    part: "field",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 1000,
  });
  placeholder = h("span", { class: "placeholder", part: "placeholder" });
  retry = h("button", { type: "button", class: "retry", part: "retry" });

  #message = h("span", { role: "status" });
  #status = h("div", { class: "status", part: "status" }, this.#message, this.retry);
  #progress = h("progress", { part: "progress" });
  #tools;
  #host;
  #t;

  /**
   * @param {import("./ink-digit.js").InkDigit} host
   * @param {(key: string, params?: object) => string} t
   * @param {(tool: Tool) => void} ontool
   */
  constructor(host, t, ontool) {
    this.#host = host;
    this.#t = t;
    this.#tools = new Map(TOOLS.map((tool) => [tool, iconButton(tool, tool, () => ontool(tool))]));
    for (const [tool, button] of this.#tools) {
      button.setAttribute("part", `tool ${tool}`);
      button.setAttribute("aria-keyshortcuts", SHORTCUTS[tool]);
      button.classList.add(tool);
      // Without it Safari passes a click's focus on to the field, which raises the keyboard.
      button.tabIndex = 0;
    }
    // The field comes first so that a label's click, and `focus()`, land in it.
    const bar = h("div", { class: "bar", part: "bar" }, this.field, h("slot"), [...this.#tools.values()]);
    this.element = h("div", { class: "frame" }, bar, this.#status, this.#progress);
  }

  /** @param {Tool} tool */
  offers(tool) {
    return (this.#host.getAttribute("tools") ?? "undo clear").split(/\s+/).includes(tool);
  }

  /** Takes up the host's attributes, labels and language. */
  label() {
    const [host, t] = [this.#host, this.#t];
    const labelText = [...host.labels].map((label) => label.textContent?.trim()).join(" ");
    this.field.ariaLabel = host.ariaLabel || labelText || t("field");
    this.field.placeholder = t("type");
    this.field.ariaRequired = `${host.required}`;
    this.field.inputMode = host.inputMode || keyboardFor(host);
    this.placeholder.textContent = host.getAttribute("placeholder") ?? t("placeholder");
    this.retry.textContent = t("retry");
    this.#progress.ariaLabel = t("loading");
    for (const [tool, button] of this.#tools) {
      button.ariaLabel = t(tool);
      button.title = `${t(tool)} (${SHORTCUTS[tool].replace("Control", "Ctrl")})`;
      button.hidden = !this.offers(tool);
    }
  }

  /**
   * @param {import("./entry.js").Entry} entry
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

    const usable = { undo: entry.past.length, redo: entry.future.length, erase: content.strokes.length };
    for (const [tool, button] of this.#tools) {
      button.disabled = disabled;
      // Not `disabled`, which would drop the keyboard's focus when the last step is undone.
      button.ariaDisabled = `${tool === "clear" ? entry.isBlank : usable[tool] === 0}`;
      if (tool === "erase") button.ariaPressed = `${erasing}`;
    }
    this.#showStatus(entry, error ?? (runtime?.phase === "failed" && !content.typed ? runtime.error : null));
  }

  /**
   * @param {import("./entry.js").Entry} entry
   * @param {import("./entry.js").Entry["error"]} error
   */
  #showStatus(entry, error) {
    const t = this.#t;
    const isSettled = entry.reading !== null && entry.reading.status !== "empty";
    const problem = isSettled ? findProblem(entry, this.#host, t)?.message : undefined;
    const complaint = error ? describeError(error, t) : problem;
    const message =
      complaint ?? (isSettled && !entry.content.typed ? t("read", { text: this.#host.value }) : "");
    // Setting the same text again would repeat the announcement.
    if (this.#message.textContent !== message) this.#message.textContent = message;
    this.#status.classList.toggle("quiet", !complaint);
    this.field.ariaInvalid = `${problem !== undefined}`;
    this.retry.hidden = !error || !canRetry(error);
  }
}

/**
 * A phone's numeric keyboards lack the minus sign, so they are used only where none is needed.
 * @param {import("./ink-digit.js").InkDigit} host
 */
function keyboardFor({ alphabet, length, min }) {
  if (alphabet === "roman") return "text";
  if (length) return "numeric";
  return Number.parseFloat(min) >= 0 ? "decimal" : "text";
}
