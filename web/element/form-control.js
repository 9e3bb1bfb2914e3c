/** What every native form control has and a custom element must spell out. */

import { PadAttributes } from "./attributes.js";

/** @typedef {import("./validity.js").Problem} Problem */

export class FormControl extends PadAttributes {
  static formAssociated = true;

  /** @protected */
  internals = this.attachInternals();
  #customMessage = "";
  /** @type {Problem | null} */
  #problem = null;
  /** @type {HTMLElement | undefined} */
  #anchor;

  get form() {
    return this.internals.form;
  }

  get labels() {
    return this.internals.labels;
  }

  get validity() {
    return this.internals.validity;
  }

  get validationMessage() {
    return this.internals.validationMessage;
  }

  get willValidate() {
    return this.internals.willValidate;
  }

  checkValidity() {
    return this.internals.checkValidity();
  }

  reportValidity() {
    return this.internals.reportValidity();
  }

  /** @param {string} message */
  setCustomValidity(message) {
    this.#customMessage = message;
    this.setProblem(this.#problem, this.#anchor);
  }

  /**
   * @protected
   * @param {Problem | null} problem
   * @param {HTMLElement} [anchor] where the browser points its message
   */
  setProblem(problem, anchor) {
    [this.#problem, this.#anchor] = [problem, anchor];
    const flags = { customError: this.#customMessage !== "", ...(problem && { [problem.flag]: true }) };
    this.internals.setValidity(flags, this.#customMessage || problem?.message, anchor);
  }

  /**
   * What Enter does in a text field: the form's default button is pressed, if it has one.
   * @protected
   */
  submitImplicitly() {
    const controls = /** @type {HTMLButtonElement[]} */ ([...(this.form?.elements ?? [])]);
    const button = controls.find((control) => control.type === "submit");
    if (button) button.click();
    else this.form?.requestSubmit();
  }
}
