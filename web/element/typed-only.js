/** `<ink-digit>` in a browser too old for it: a native text field, with the same name and the same rules. */

import { PadAttributes } from "./attributes.js";
import { h } from "./dom.js";
import { translator } from "./i18n.js";
import { keyboardFor } from "./numerals.js";
import { strings } from "./strings.js";
import { readWithoutPython } from "./typed.js";
import { findProblem } from "./validity.js";

export class TypedOnly extends PadAttributes {
  static get observedAttributes() {
    return "name value required disabled readonly multiple min max alphabet allow length".split(" ");
  }

  #t = translator(strings, this);
  #field = h("input", { autocomplete: "off", oninput: () => this.#render(), style: { font: "inherit" } });
  /** What is submitted: the text as the reader would give it. */
  #sent = h("input", { type: "hidden" });

  connectedCallback() {
    this.adoptEarlyProperties();
    this.append(this.#field, this.#sent);
    const labels = [...document.querySelectorAll("label")].filter(({ htmlFor }) => htmlFor === this.id);
    const label = this.closest("label") ?? (this.id ? labels[0] : undefined);
    if (label) label.onclick = () => this.focus();
    this.#field.setAttribute(
      "aria-label",
      this.getAttribute("aria-label") ?? label?.textContent ?? this.#t("field"),
    );
    // The event comes before the fields are reset.
    this.form?.addEventListener("reset", () => setTimeout(() => this.#render()));
    addEventListener("pageshow", () => setTimeout(() => this.#render()));
    this.#render();
  }

  attributeChangedCallback() {
    this.#field.defaultValue = this.getAttribute("value") ?? "";
    this.#render();
  }

  get form() {
    return this.#field.form;
  }

  get reading() {
    const { alphabet, allow, length } = this;
    return readWithoutPython(this.#field.value, { alphabet, allow, length, single: this.isSingle() });
  }

  get value() {
    return this.reading.status === "ok" ? this.reading.text : "";
  }

  set value(value) {
    if (value !== this.value) this.#field.value = `${value ?? ""}`;
    this.#render();
  }

  get valueAsNumber() {
    return this.reading.value ?? Number.NaN;
  }

  get validity() {
    return this.#field.validity;
  }

  checkValidity() {
    return this.#field.checkValidity();
  }

  reportValidity() {
    return this.#field.reportValidity();
  }

  focus() {
    this.#field.focus();
  }

  clear() {
    this.#field.value = "";
    this.#render();
  }

  #render() {
    const { name, value, reading, disabled, readOnly, required } = this;
    const problem = findProblem(
      { reading, error: null, content: { typed: this.#field.value } },
      this,
      this.#t,
    );
    Object.assign(this.#field, { disabled, readOnly, required, inputMode: keyboardFor(this) });
    Object.assign(this.#sent, { name, value, disabled });
    this.#field.setCustomValidity(problem?.message ?? "");
  }
}
