/**
 * Every change that a person can make to a set. Python checks it first, so what is stored can always be read.
 * Each change, and each undo, says only what it adds or takes away, and is applied to the set as it is by then.
 */

import { rounded } from "../../element/geometry.js";
import { call } from "../../runtime/client.js";
import { editSet, getSet, headerOf, listSets, newId, storageProblem } from "../../runtime/store.js";
import { toast } from "../kit.js";
import { exportSet } from "./export.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("../../runtime/store.js").Header} Header */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */
/** @typedef {() => Promise<unknown>} Undo */

/**
 * @typedef {object} Change
 * @property {Partial<Header>} [settings]
 * @property {Example[]} [add]
 * @property {Example[]} [remove]
 * @property {Pick<Example, "id" | "label">[]} [relabel]
 * @property {string[]} [list] symbols to put on the set's list
 * @property {string[]} [unlist]
 */

/** A drawing that is corrected again is among the last few examples. */
const RECENT = 50;

let hasAskedToPersist = false;
let closeWarning = () => {};

/**
 * @param {Pick<Header, "name" | "base" | "symbols">} plan
 * @returns {Header}
 */
export function newHeader(plan) {
  return { format: "inkdigit-taught-set", version: 1, method: "knn", ...plan };
}

/**
 * @param {Header} header with a name that is free
 * @param {Example[]} [examples]
 * @returns {Promise<StoredSet>}
 */
export async function createSet(header, examples = [], id = newId()) {
  await save(id, () => ({ ...header, examples }));
  return { ...header, id, revision: "", examples };
}

/**
 * @param {{id: string, name: string}} set
 * @param {Change} change
 * @returns {Promise<Undo>}
 */
export async function changeSet({ id, name }, change) {
  const before = await save(id, (set) => set && changed(set, change));
  if (!before) throw new Error(t("setIsGone", { name }));
  return () => changeSet(before, reversed(before, change));
}

/**
 * @param {StoredSet} set
 * @param {Omit<Example, "id">} example
 */
export async function addExample(set, example) {
  const [added] = await checkedExamples(set, example);
  // One drawing cannot be two symbols, so correcting it again changes its label.
  const twin = set.examples.slice(-RECENT).find((other) => inkOf(other) === inkOf(added));
  return changeSet(set, twin ? { relabel: [{ id: twin.id, label: added.label }] } : { add: [added] });
}

/**
 * An example as it is stored, if the set can take it.
 * @param {Header & Partial<StoredSet>} set
 * @param {Omit<Example, "id">} example
 * @returns {Promise<Example[]>}
 */
export async function checkedExamples(set, { strokes, ...rest }) {
  const example = strokes ? { ...rest, strokes: strokes.map((stroke) => stroke.map(placeOf)) } : rest;
  const id = newId();
  await check(headerOf(set), [example], set.examples?.length);
  return [{ id, ...example }];
}

/**
 * @param {StoredSet} set
 * @param {Example[]} examples
 * @param {string} label
 */
export async function relabel(set, examples, label) {
  await check({ ...headerOf(set), symbols: [label] });
  return changeSet(set, { relabel: examples.map(({ id }) => ({ id, label })) });
}

/**
 * @param {StoredSet} set
 * @param {string} label
 */
export async function addSymbol(set, label) {
  await check({ ...headerOf(set), symbols: [...(set.symbols ?? []), label] });
  return changeSet(set, { list: [label] });
}

/**
 * @param {StoredSet} set
 * @param {Partial<Header>} settings
 */
export async function saveSettings(set, settings) {
  await checkHeader({ ...headerOf(set), ...settings }, settings.name === undefined ? undefined : set.id);
  return changeSet(set, { settings });
}

/**
 * @param {Header} header
 * @param {string | null} [id] if given, no set but that one may have the header's name
 */
export async function checkHeader(header, id) {
  await check(header);
  const others = id === undefined ? [] : (await listSets()).filter((set) => set.id !== id);
  if (others.some(({ name }) => name === header.name)) throw new Error(t("nameTaken", header));
}

/**
 * @param {StoredSet} set
 * @returns {Promise<Undo>}
 */
export async function deleteSet({ id }) {
  const deleted = await save(id, () => undefined);
  return async () => {
    if (!deleted || (await getSet(id))) return;
    await createSet({ ...headerOf(deleted), name: await freeName(deleted.name) }, deleted.examples, id);
  };
}

/** @param {{id: string}} set */
export function deleteIfEmpty({ id }) {
  return save(id, (set) => (set?.examples.length ? set : undefined));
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
 * @param {Change} change
 */
function changed(set, { settings, add = [], remove = [], relabel = [], list = [], unlist = [] }) {
  const replaced = new Set([...add, ...remove].map(({ id }) => id));
  const labels = new Map(relabel.map(({ id, label }) => [id, label]));
  const examples = [...set.examples.filter(({ id }) => !replaced.has(id)), ...add]
    .map((each) => (labels.has(each.id) ? { ...each, label: `${labels.get(each.id)}` } : each))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const symbols = new Set([...(set.symbols ?? []), ...list]);
  for (const symbol of unlist) symbols.delete(symbol);
  return { ...set, ...settings, ...((set.symbols || symbols.size) && { symbols: [...symbols] }), examples };
}

/**
 * @param {StoredSet} before
 * @param {Change} change of anything but settings
 * @returns {Change}
 */
function reversed(before, { add = [], remove = [], relabel = [], list = [], unlist = [] }) {
  const asTheyWere = (/** @type {{id: string}[]} */ some) => {
    const ids = new Set(some.map(({ id }) => id));
    return before.examples.filter(({ id }) => ids.has(id));
  };
  const listed = new Set(before.symbols);
  return {
    add: asTheyWere(remove),
    remove: add,
    relabel: asTheyWere(relabel),
    list: unlist.filter((symbol) => listed.has(symbol)),
    unlist: list.filter((symbol) => !listed.has(symbol)),
  };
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

/** @type {typeof editSet} */
async function save(id, edit) {
  const before = await editSet(id, edit);
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  closeWarning();
  const problem = storageProblem();
  if (problem && (await getSet(id))?.examples.length) {
    const action = { label: t("export"), run: () => exportSet(id) };
    closeWarning = toast(t(`storage.${problem}`), { tone: "error", action });
  }
  return before;
}

/** @param {string} name */
async function freeName(name) {
  const taken = new Set((await listSets()).map((set) => set.name));
  let free = name;
  // Cut, so that the number does not take it past the longest name.
  for (let count = 2; taken.has(free); count++) free = `${[...name].slice(0, 90).join("")} (${count})`;
  return free;
}

/**
 * Time and pressure say more about the writer than about the symbol, so they are not kept.
 * @param {number[]} point in the pad's pixels
 */
function placeOf([x, y]) {
  return [rounded(x), rounded(y)];
}
