/** The two kinds of model that go by a name: those that ship, and the sets taught in this browser. */

const TAUGHT = "taught:";

/** @param {unknown} model a `model` option; none means the alphabet's default */
export function isShipped(model) {
  return model === undefined || (typeof model === "string" && /^[\w-]+$/.test(model));
}

/** @param {{name: string}} set */
export function modelOf(set) {
  return TAUGHT + set.name;
}

/**
 * The name of the stored set that a `model` option stands for, if it does.
 * @param {unknown} model
 */
export function setNameOf(model) {
  return typeof model === "string" && model.startsWith(TAUGHT) ? model.slice(TAUGHT.length) : undefined;
}
