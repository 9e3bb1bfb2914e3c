/**
 * The taught sets on this device.
 *
 * A change that storage refuses is not lost: it stays in effect for this tab, `storageProblem` says so, and it
 * is written along with the next change.
 */

import { DATABASE_NAME, readHeaders, readSet, writeChanges } from "./store-database.js";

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

/** @typedef {Header & {revision: string, examples: Example[]}} StoredSet */

/**
 * A change names only what it touches, so two tabs cannot undo each other's work.
 * @typedef {object} Change
 * @property {Header} header names the set, and creates it if it is not there
 * @property {Partial<Header>} [settings]
 * @property {Example[]} [put]
 * @property {string[]} [remove] ids
 * @property {boolean} [drop] delete the set, unless examples remain in it
 * @property {string} [revision]
 */

/** @type {Map<string, StoredSet>} */
const lastRead = new Map();
/** @type {Map<string, Promise<StoredSet | undefined>>} */
const recalled = new Map();
/** @type {Change[]} */
let unsaved = [];
/** @type {"full" | "denied" | null} */
let problem = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let lastTick = 0;

const listeners = new EventTarget();
listeners.addEventListener("change", () => recalled.clear());
const otherTabs = new BroadcastChannel(DATABASE_NAME);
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

/** @returns {Promise<string[]>} */
export async function listSets() {
  const names = await inTurn(async () => {
    const stored = (await readHeaders().catch(noteDenied)) ?? [];
    return new Set([...stored, ...unsaved.map(({ header }) => header)].map(({ name }) => name));
  });
  for (const { header } of unsaved.filter(({ drop }) => drop)) {
    if (!(await getSet(header.name))) names.delete(header.name);
  }
  return [...names].sort((a, b) => a.localeCompare(b));
}

/**
 * @param {string} name
 * @returns {Promise<StoredSet | undefined>}
 */
export function getSet(name) {
  return inTurn(async () => {
    const stored = await readSet(name, lastRead.get(name)).catch(noteDenied);
    remember(name, stored);
    return unsaved.filter(({ header }) => header.name === name).reduce(applyChange, stored);
  });
}

/**
 * As `getSet`, but storage is asked again only after word of a change, which saves each reading a round trip.
 * @param {string} name
 */
export async function recallSet(name) {
  if (!recalled.has(name)) recalled.set(name, getSet(name));
  const set = await recalled.get(name);
  if (!set) recalled.delete(name);
  return set;
}

/**
 * Makes the changes as one.
 * @param {...Change} changes
 */
export async function changeSets(...changes) {
  await inTurn(async () => {
    unsaved.push(...changes.map((change) => ({ ...change, revision: newId() })));
    try {
      const replaced = await writeChanges(unsaved);
      for (const [index, change] of unsaved.entries()) {
        const known = lastRead.get(change.header.name);
        if (known?.revision === replaced[index]) remember(change.header.name, applyChange(known, change));
      }
      unsaved = [];
      problem = null;
      otherTabs.postMessage(null);
    } catch (error) {
      problem = /** @type {Error | null} */ (error)?.name === "QuotaExceededError" ? "full" : "denied";
    }
  });
  if (unsaved.length) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
  listeners.dispatchEvent(new Event("change"));
}

/**
 * @param {Header & Partial<StoredSet>} set
 * @returns {Header}
 */
export function headerOf({ examples: _, revision: __, ...header }) {
  return header;
}

/**
 * What `store-database.js` does to the stored set, done to a copy in memory.
 * @param {StoredSet | undefined} set
 * @param {Change} change
 * @returns {StoredSet | undefined}
 */
function applyChange(set, { header, settings, put = [], remove = [], drop, revision = "" }) {
  const replaced = new Set([...remove, ...put.map(({ id }) => id)]);
  const examples = [...(set?.examples ?? []).filter(({ id }) => !replaced.has(id)), ...put];
  if (drop && !examples.length) return undefined;
  examples.sort((a, b) => (a.id < b.id ? -1 : 1));
  return { ...(set ?? header), ...settings, revision, examples };
}

/**
 * @param {string} name
 * @param {StoredSet | undefined} set
 */
function remember(name, set) {
  if (set) lastRead.set(name, set);
  else lastRead.delete(name);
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
