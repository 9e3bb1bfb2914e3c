/** Small things that the Teach view's panels share. */

import { describeError, h, toast } from "../kit.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/**
 * A part of the view that is made once and told about each new state of the set.
 * @typedef {{element: HTMLElement, update: (set: StoredSet) => void, close?: () => void}} Panel
 */

/** A label of more characters than this is a word, and is set smaller. */
const LONGEST_SIGN = 2;

/** @type {WeakMap<StoredSet, Map<string, Example[]>>} */
const grouped = new WeakMap();

/**
 * Each symbol's examples, oldest first. Symbols that are listed but not yet drawn have none.
 * @param {StoredSet} set
 */
export function bySymbol(set) {
  const known = grouped.get(set);
  if (known) return known;
  const groups = new Map(set.symbols?.map((label) => [label, /** @type {Example[]} */ ([])]));
  for (const example of set.examples) {
    if (!groups.has(example.label)) groups.set(example.label, []);
    groups.get(example.label)?.push(example);
  }
  grouped.set(set, groups);
  return groups;
}

/**
 * @param {string} name
 * @param {string} title
 * @param {...Node} content
 */
export function card(name, title, ...content) {
  return h("section", { class: `card stack ${name}` }, h("h3", null, title), content);
}

/**
 * A label on show. It is isolated, so that right-to-left text cannot reorder what surrounds it.
 * @param {string} label
 */
export function symbolText(label) {
  return h("bdi", { class: [...label].length > LONGEST_SIGN ? "symbol long" : "symbol" }, label);
}

/**
 * Runs an edit, and shows why if it is refused.
 * @param {() => Promise<unknown>} edit
 */
export async function attempt(edit) {
  try {
    await edit();
  } catch (error) {
    toast(causeOf(error), { tone: "error" });
  }
}

/**
 * Says what was done, and offers to take it back.
 * @param {string} message
 * @param {() => Promise<unknown>} undo
 */
export function undoable(message, undo) {
  toast(message, { undo: () => attempt(undo) });
}

/**
 * A refusal's own words; for a failure of the runtime, the page's.
 * @param {any} error
 * @returns {string}
 */
export function causeOf(error) {
  return typeof error.code === "string" && error.code !== "input" ? describeError(error) : error.message;
}
