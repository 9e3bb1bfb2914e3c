/** The attributes of `<ink-digit>` that are also properties. */

/** Without a DOM, as in server rendering, the modules still load; they just define no element. */
const Element = globalThis.HTMLElement ?? class {};

export class PadAttributes extends Element {
  get name() {
    return this.getAttribute("name") ?? "";
  }

  set name(name) {
    this.setAttribute("name", name);
  }

  get required() {
    return this.hasAttribute("required");
  }

  set required(required) {
    this.toggleAttribute("required", Boolean(required));
  }

  get disabled() {
    return this.hasAttribute("disabled");
  }

  set disabled(disabled) {
    this.toggleAttribute("disabled", Boolean(disabled));
  }

  get readOnly() {
    return this.hasAttribute("readonly");
  }

  set readOnly(readOnly) {
    this.toggleAttribute("readonly", Boolean(readOnly));
  }

  get multiple() {
    return this.hasAttribute("multiple");
  }

  set multiple(multiple) {
    this.toggleAttribute("multiple", Boolean(multiple));
  }

  get min() {
    return this.getAttribute("min") ?? "";
  }

  set min(min) {
    this.setAttribute("min", min);
  }

  get max() {
    return this.getAttribute("max") ?? "";
  }

  set max(max) {
    this.setAttribute("max", max);
  }

  get alphabet() {
    return /** @type {"digits" | "roman" | "math"} */ (this.getAttribute("alphabet") || "digits");
  }

  set alphabet(alphabet) {
    this.setAttribute("alphabet", alphabet ?? "");
  }

  get allow() {
    return this.getAttribute("allow") || undefined;
  }

  set allow(allow) {
    this.setAttribute("allow", allow ?? "");
  }

  get length() {
    return this.getAttribute("length") ? Number(this.getAttribute("length")) : undefined;
  }

  set length(length) {
    this.setAttribute("length", `${length ?? ""}`);
  }

  /**
   * Whether all that it holds is one number, however widely that is spaced.
   * @protected
   * @this {PadAttributes & {form?: HTMLFormElement | null}}
   */
  isSingle() {
    return Boolean(this.length) || (Boolean(this.form) && !this.multiple);
  }

  /**
   * Properties set before the element was defined hide its accessors: set them again.
   * @protected
   */
  adoptEarlyProperties() {
    for (const [name, value] of Object.entries(this)) {
      if (!(name in Object.getPrototypeOf(this))) continue;
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
}
