/** Taught sets in IndexedDB. docs/teaching.md gives the layout, which later releases must still open. */

import { release } from "./release.js";
import { connector, settled, storageName } from "./store-connection.js";
import { PARCEL, parcelsOf } from "./store-parcels.js";

/** @typedef {import("./store.js").Change} Change */
/** @typedef {import("./store.js").Example} Example */
/** @typedef {import("./store.js").StoredSet} StoredSet */
/** @typedef {Omit<StoredSet, "examples">} StoredHeader */

export const DATABASE_NAME = storageName("taught");

const connect = connector("taught", 1, ({ result }) => {
  result.createObjectStore("sets", { keyPath: "name" });
  result.createObjectStore("examples", { keyPath: ["set", "id"] });
  result.createObjectStore("descriptions", { keyPath: ["set", "id"] });
});

/** @returns {Promise<StoredHeader[]>} */
export async function readHeaders() {
  return settled((await connect()).transaction("sets").objectStore("sets").getAll());
}

/**
 * @param {string} name
 * @param {StoredSet} [known] an earlier answer, which is returned again if the set has not changed
 * @returns {Promise<StoredSet | undefined>}
 */
export async function readSet(name, known) {
  const transaction = (await connect()).transaction(["sets", "examples"]);
  const header = await settled(transaction.objectStore("sets").get(name));
  if (!header) return undefined;
  if (header.revision === known?.revision) return known;

  /** @type {Example[]} */
  const examples = [];
  for (let more = true; more; ) {
    const rest = examplesOf(name, examples.at(-1)?.id);
    const parcel = await settled(transaction.objectStore("examples").getAll(rest, PARCEL));
    for (const { set: _, ...example } of parcel) examples.push(example);
    more = parcel.length === PARCEL;
  }
  return { ...header, examples };
}

/**
 * Writes all of the changes or, if the tab closes or the disk is full, none.
 * @param {Change[]} changes
 * @returns {Promise<(string | undefined)[]>} the revision that each change replaced
 */
export async function writeChanges(changes) {
  const transaction = (await connect()).transaction(["sets", "examples", "descriptions"], "readwrite", {
    durability: "strict",
  });
  /** @type {(string | undefined)[]} */
  const replaced = [];
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(replaced);
    transaction.onabort = () => reject(transaction.error);
    const writeAll = async () => {
      for (const change of changes) replaced.push(await write(transaction, change));
    };
    writeAll().catch((error) => {
      if (transaction.error) return;
      reject(error);
      transaction.abort();
    });
  });
}

/**
 * What Python made of some examples on an earlier visit, which is far quicker to load than their ink.
 * @param {string} name
 * @param {string[]} ids in rising order
 * @returns {Promise<Map<string, string>>} by id; any may be missing, and another release's all are
 */
export async function readDescriptions(name, ids) {
  const store = (await connect()).transaction("descriptions").objectStore("descriptions");
  const records = await settled(store.getAll(IDBKeyRange.bound([name, ids[0]], [name, ids[ids.length - 1]])));
  const current = records.filter(({ version }) => version === release.version);
  return new Map(current.map(({ id, description }) => [id, description]));
}

/**
 * @param {string} set
 * @param {[id: string, description: string][]} descriptions
 */
export async function writeDescriptions(set, descriptions) {
  const store = (await connect()).transaction("descriptions", "readwrite").objectStore("descriptions");
  for (const [id, description] of descriptions) store.put({ set, id, version: release.version, description });
}

/**
 * @param {IDBTransaction} transaction
 * @param {Change} change
 */
async function write(transaction, { header, settings, put = [], remove = [], drop, revision }) {
  const sets = transaction.objectStore("sets");
  const examples = transaction.objectStore("examples");
  const before = await settled(sets.get(header.name));
  await requestEach(remove, (id) => examples.delete([header.name, id]));
  await requestEach(remove, (id) => transaction.objectStore("descriptions").delete([header.name, id]));
  await requestEach(put, (example) => examples.put({ ...example, set: header.name }));
  const gone = drop && (await settled(examples.count(examplesOf(header.name)))) === 0;
  if (gone) sets.delete(header.name);
  else sets.put({ ...(before ?? header), ...settings, revision });
  return before?.revision;
}

/**
 * Waiting for a parcel's last request lets other tasks run, and yet keeps the transaction open.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => IDBRequest} request
 */
async function requestEach(items, request) {
  for (const parcel of parcelsOf(items)) await settled(parcel.map(request)[parcel.length - 1]);
}

/**
 * @param {string} name
 * @param {string} [afterId]
 */
function examplesOf(name, afterId = "") {
  return IDBKeyRange.bound([name, afterId], [name, []], true);
}
