/**
 * The taught sets on this device.
 *
 * An edit is a function of the set as it is stored now, so no tab acts on a stale copy. One that storage refuses is
 * not lost: it stays in effect for this tab, `storageProblem` says so, and it is written along with the next.
 */

import { readHeaders, readSet, replaceSet } from "./store-database.js";
import { storageName } from "./store-names.js";

/** @typedef {{width: number, height: number, ink: string}} Pixels `ink` is base64 of a byte a pixel */

/**
 * @typedef {object} Example
 * @property {string} id sorts by age, and always stands for the same ink
 * @property {string} label
 * @property {import("../inkdigit.js").Stroke[]} [strokes]
 * @property {Pixels} [pixels]
 */

/**
 * @typedef {object} Header
 * @property {string} format
 * @property {number} version
 * @property {string} name
 * @property {"digits" | "roman" | null} base
 * @property {"knn" | "bp"} method
 * @property {number} [noise]
 * @property {string[]} [symbols] those to be taught, in order
 */

/** @typedef {Header & {id: string, revision: string, examples: Example[]}} StoredSet never changed in place */

/**
 * Gives the set as it should be, or nothing to delete it. It runs again if another tab gets in first.
 * @typedef {(set: StoredSet | undefined) => (Header & {examples: Example[]}) | undefined} Edit
 */

/** @type {Map<string, StoredSet | undefined>} */
const lastRead = new Map();
/** @type {Map<string, Promise<StoredSet | undefined>>} */
const recalled = new Map();
/** @type {Map<string, {edit: Edit, revision: string}[]>} */
const unsaved = new Map();
/** @type {"full" | "denied" | null} */
let problem = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let lastTick = 0;

const listeners = new EventTarget();
listeners.addEventListener("change", () => recalled.clear());
const otherTabs = new BroadcastChannel(storageName("taught"));
otherTabs.onmessage = () => listeners.dispatchEvent(new Event("change"));

/**
 * @param {() => void} listener called after a change in this tab or another
 * @returns {() => void} stops listening
 */
export function watchSets(listener) {
  listeners.addEventListener("change", listener);
  return () => listeners.removeEventListener("change", listener);
}

export function storageProblem() {
  return problem;
}

/** Sorts after every earlier id of this tab, and differs from those of any other. */
export function newId() {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${lastTick.toString(36).padStart(11, "0")}-${random.toString(36)}`;
}

/** @returns {Promise<{id: string, name: string}[]>} in the order of their names */
export async function listSets() {
  const stored = (await inTurn(() => readHeaders().catch(noteDenied))) ?? [];
  const edited = await Promise.all([...unsaved.keys()].map(getSet));
  const sets = [...stored.filter(({ id }) => !unsaved.has(id)), ...edited.filter((set) => set !== undefined)];
  return sets.map(({ id, name }) => ({ id, name })).sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {string} id */
export function getSet(id) {
  return inTurn(async () => withUnsaved(id, await readStored(id).catch(noteDenied)));
}

/** @param {{id?: string, name?: string}} which */
export async function findSet({ id, name }) {
  id ??= (await listSets()).find((set) => set.name === name)?.id;
  return id === undefined ? undefined : getSet(id);
}

/**
 * As `findSet`, but storage is asked again only after word of a change, which saves each reading a round trip.
 * @param {{id?: string, name?: string}} which
 */
export async function recallSet(which) {
  const key = JSON.stringify(which);
  if (!recalled.has(key)) recalled.set(key, findSet(which));
  const set = await recalled.get(key);
  if (!set) recalled.delete(key);
  return set;
}

/**
 * @param {string} id
 * @param {Edit} edit
 * @returns {Promise<StoredSet | undefined>} the set that it was applied to
 */
export async function editSet(id, edit) {
  /** @type {StoredSet | undefined} */
  let before;
  /** @type {Edit} */
  const noted = (set) => {
    before = set;
    return edit(set);
  };
  await inTurn(async () => {
    unsaved.set(id, [...(unsaved.get(id) ?? []), { edit: noted, revision: newId() }]);
    try {
      for (const each of [...unsaved.keys()]) await write(each);
      problem = null;
    } catch (error) {
      problem = /** @type {Error | null} */ (error)?.name === "QuotaExceededError" ? "full" : "denied";
      withUnsaved(id, await readStored(id).catch(noteDenied));
    }
  });
  if (unsaved.size) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
  listeners.dispatchEvent(new Event("change"));
  return before;
}

/**
 * @param {Header & Partial<StoredSet>} set
 * @returns {Header}
 */
export function headerOf({ id: _, revision: __, examples: ___, ...header }) {
  return header;
}

/** @param {string} id */
async function write(id) {
  for (;;) {
    const stored = await readStored(id);
    const edited = withUnsaved(id, stored);
    if (!(await replaceSet(id, stored, edited))) continue;
    lastRead.set(id, edited);
    unsaved.delete(id);
    return otherTabs.postMessage(null);
  }
}

/** @param {string} id */
async function readStored(id) {
  lastRead.set(id, await readSet(id, lastRead.get(id)));
  return lastRead.get(id);
}

/**
 * @param {string} id
 * @param {StoredSet | undefined} stored
 */
function withUnsaved(id, stored) {
  return (unsaved.get(id) ?? []).reduce((set, { edit, revision }) => {
    const edited = edit(set);
    return edited && { ...edited, id, revision: `${revision} ${stored?.revision.split(" ")[0]}` };
  }, stored);
}

/**
 * @template Result
 * @param {() => Promise<Result>} task runs once every earlier task has ended
 */
function inTurn(task) {
  const result = queue.then(task, task);
  queue = result;
  return result;
}

function noteDenied() {
  problem ??= "denied";
  return undefined;
}

/** @param {Event} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}
