/** Every change that a person can make to a set. Python checks it first, so what is stored can always be read. */

import { rounded } from "../../element/geometry.js";
import { call } from "../../runtime/client.js";
import { changeSets, getSet, headerOf, newId, storageProblem } from "../../runtime/store.js";
import { toast } from "../kit.js";
import { exportSet } from "./export.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Change} Change */
/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("../../runtime/store.js").Header} Header */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */
/** @typedef {() => Promise<void>} Undo */

/** A drawing that is corrected again is among the last few examples. */
const RECENT = 50;

let hasAskedToPersist = false;

/**
 * @param {Pick<Header, "name" | "base" | "symbols">} plan
 * @returns {Header}
 */
export function newHeader(plan) {
  return { format: "inkdigit-taught-set", version: 1, method: "knn", ...plan };
}

/**
 * @param {Header} header
 * @param {Omit<Example, "id">[]} [examples] new ones
 * @param {number} [alongside] how many the set holds already
 */
async function check(header, examples = [], alongside = 0) {
  const bytes = new Blob([JSON.stringify({ ...header, examples })]);
  await call("teach.check", { alongside }, { bytes });
}

/** @param {...Change} changes */
export async function save(...changes) {
  await changeSets(...changes);
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  const problem = storageProblem();
  const { name } = changes[changes.length - 1].header;
  if (problem && (await getSet(name))?.examples.length) {
    toast(t(`storage.${problem}`), {
      tone: "error",
      action: { label: t("export"), run: () => exportSet(name) },
    });
  }
}

/**
 * @param {Header | StoredSet} set a header alone creates the set
 * @param {Omit<Example, "id">} example
 * @returns {Promise<Undo>}
 */
export async function addExample(set, { strokes, ...rest }) {
  const example = strokes ? { ...rest, strokes: strokes.map((stroke) => stroke.map(placeOf)) } : rest;
  const header = headerOf(set);
  const isNew = !("examples" in set);
  const others = isNew ? [] : set.examples;
  // One drawing cannot be two symbols, so correcting it again changes its label.
  const twin = others.slice(-RECENT).find((other) => inkOf(other) === inkOf(example));
  if (twin && !isNew) return relabel(set, [twin], example.label);
  const id = newId();
  await check(header, [example], others.length);
  await save({ header, put: [{ id, ...example }] });
  return () => save({ header, remove: [id], drop: isNew });
}

/**
 * @param {StoredSet} set
 * @param {Example[]} examples
 * @param {string} label
 * @returns {Promise<Undo>}
 */
export async function relabel(set, examples, label) {
  const header = headerOf(set);
  await check({ ...header, symbols: [label] });
  await save({ header, put: examples.map((example) => ({ ...example, label })) });
  return () => save({ header, put: examples });
}

/**
 * @param {StoredSet} set
 * @param {Example[]} examples
 * @param {string} [symbol] to take off the set's list too
 * @returns {Promise<Undo>}
 */
export async function removeExamples(set, examples, symbol) {
  const header = headerOf(set);
  const listing = (/** @type {string[] | undefined} */ symbols) => (symbol === undefined ? {} : { symbols });
  const settings = listing(set.symbols?.filter((each) => each !== symbol));
  await save({ header, settings, remove: examples.map(({ id }) => id) });
  return () => save({ header, settings: listing(set.symbols), put: examples });
}

/**
 * @param {StoredSet} set
 * @returns {Promise<Undo>}
 */
export async function deleteSet(set) {
  await save(deletionOf(set));
  return () => save({ header: headerOf(set), put: set.examples });
}

/**
 * Creates a set, or changes its settings. A new name moves the examples in the same transaction.
 * @param {Header | StoredSet} set
 * @param {Partial<Header>} settings
 */
export async function saveSettings(set, settings) {
  const header = { ...headerOf(set), ...settings };
  const old = "examples" in set ? set : undefined;
  await check(header);
  if (header.name === old?.name) return save({ header, settings });
  if (await getSet(header.name)) throw new Error(t("nameTaken", { name: header.name }));
  const latest = old && (await getSet(old.name));
  await save(...(latest ? [deletionOf(latest)] : []), { header, put: latest?.examples });
}

/**
 * Text that is equal for examples of the same ink.
 * @param {Omit<Example, "id">} example
 */
export function inkOf({ strokes, pixels }) {
  return JSON.stringify(strokes ?? [pixels?.width, pixels?.ink]);
}

/**
 * @param {StoredSet} set
 * @returns {Change}
 */
function deletionOf(set) {
  return { header: headerOf(set), remove: set.examples.map(({ id }) => id), drop: true };
}

/**
 * Time and pressure say more about the writer than about the symbol, so they are not kept.
 * @param {number[]} point in the pad's pixels
 */
function placeOf([x, y]) {
  return [rounded(x), rounded(y)];
}
