/** Taught sets in IndexedDB. docs/teaching.md gives the layout, which later releases must still open. */

import { release } from "./release.js";
import { connector } from "./store-connection.js";
import { PARCEL, parcelsOf } from "./store-parcels.js";

/** @typedef {import("./store.js").Example} Example */
/** @typedef {import("./store.js").StoredSet} StoredSet */
/** @typedef {Omit<StoredSet, "examples">} StoredHeader */

const connect = connector("taught", 2, async (database, oldVersion, _, transaction) => {
  if (oldVersion === 0) {
    database.createObjectStore("examples", { keyPath: ["set", "id"] });
    database.createObjectStore("descriptions", { keyPath: ["set", "id"] });
  }
  // Version 1 knew a set by its name. That becomes its id, so its examples stay where they are.
  const named = oldVersion === 1 ? await transaction.objectStore("sets").getAll() : [];
  if (oldVersion === 1) database.deleteObjectStore("sets");
  const sets = database.createObjectStore("sets", { keyPath: "id" });
  for (const header of named) sets.put({ ...header, id: header.name });
});

/** @returns {Promise<StoredHeader[]>} */
export async function readHeaders() {
  return (await connect()).getAll("sets");
}

/**
 * @param {string} id
 * @param {StoredSet} [known] an earlier answer, which is returned again if the set has not changed
 * @returns {Promise<StoredSet | undefined>}
 */
export async function readSet(id, known) {
  const transaction = (await connect()).transaction(["sets", "examples"]);
  const header = await transaction.objectStore("sets").get(id);
  if (!header) return undefined;
  if (header.revision === known?.revision) return known;

  /** @type {Example[]} */
  const examples = [];
  for (let more = true; more; ) {
    const rest = IDBKeyRange.bound([id, examples.at(-1)?.id ?? ""], [id, []], true);
    const parcel = await transaction.objectStore("examples").getAll(rest, PARCEL);
    for (const { set: _, ...example } of parcel) examples.push(example);
    more = parcel.length === PARCEL;
  }
  return { ...header, examples };
}

/**
 * Writes all that differs between two states of a set or, if the tab closes or the disk is full, none of it.
 * @param {string} id
 * @param {StoredSet | undefined} before
 * @param {StoredSet | undefined} after
 * @returns {Promise<boolean>} false, with nothing written, if what is stored is no longer `before`
 */
export async function replaceSet(id, before, after) {
  const names = ["sets", "examples", "descriptions"];
  const transaction = (await connect()).transaction(names, "readwrite", { durability: "strict" });
  const [sets, examples, descriptions] = names.map((name) => transaction.objectStore(name));

  async function write() {
    if ((await sets.get(id))?.revision !== before?.revision) return false;
    const { examples: wanted = [], ...header } = after ?? {};
    const [stored, staying] = [new Set(before?.examples), new Set(wanted.map((example) => example.id))];
    const gone = [...stored].filter((example) => !staying.has(example.id));
    const fresh = wanted.filter((example) => !stored.has(example));
    await requestEach(gone, (example) => examples.delete([id, example.id]));
    await requestEach(gone, (example) => descriptions.delete([id, example.id]));
    await requestEach(fresh, (example) => examples.put({ ...example, set: id }));
    await (after ? sets.put(header) : sets.delete(id));
    return true;
  }

  // A request that throws, unlike one that fails, leaves the transaction to commit.
  const written = write();
  written.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([written, transaction.done]))[0];
}

/**
 * What Python made of some examples on an earlier visit, which is far quicker to load than their ink.
 * @param {string} set
 * @param {string[]} ids in rising order
 * @returns {Promise<Map<string, string>>} by id; any may be missing, and another release's all are
 */
export async function readDescriptions(set, ids) {
  const range = IDBKeyRange.bound([set, ids[0]], [set, ids[ids.length - 1]]);
  const records = await (await connect()).getAll("descriptions", range);
  const current = records.filter(({ version }) => version === release.version);
  return new Map(current.map(({ id, description }) => [id, description]));
}

/**
 * @param {string} set
 * @param {[id: string, description: string][]} descriptions
 */
export async function writeDescriptions(set, descriptions) {
  const { store, done } = (await connect()).transaction("descriptions", "readwrite");
  const { version } = release;
  await Promise.all([
    done,
    ...descriptions.map(([id, description]) => store.put({ set, id, version, description })),
  ]);
}

/**
 * Waiting for each parcel lets other tasks run, and yet keeps the transaction open.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Promise<unknown>} request
 */
async function requestEach(items, request) {
  for (const parcel of parcelsOf(items)) await Promise.all(parcel.map(request));
}
