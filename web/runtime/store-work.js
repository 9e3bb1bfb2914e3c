/** Work in progress, kept on this device so that it comes back after a reload. */

import { connector } from "./store-connection.js";

const connect = connector("work", 1, (database) =>
  database.createObjectStore("work", { keyPath: ["kind", "id"] }),
);

/** @type {Promise<unknown>} */
let writes = Promise.resolve();

/**
 * One kind of work. Values are cloned as for a message; use buffers, since a private Safari window refuses Blobs.
 * @template Value
 */
export class WorkShelf {
  #kind;
  #version;

  /**
   * @param {string} kind
   * @param {number} version of the values' format; records of another are left as they are
   */
  constructor(kind, version) {
    this.#kind = kind;
    this.#version = version;
  }

  /** @returns {Promise<Map<string, Value>>} in the order of the ids; empty where storage is denied */
  async load() {
    try {
      const records = await (await connect()).getAll(
        "work",
        IDBKeyRange.bound([this.#kind], [this.#kind, []]),
      );
      const known = records.filter(({ version }) => version === this.#version);
      return new Map(known.map(({ id, value }) => [id, value]));
    } catch {
      return new Map();
    }
  }

  /**
   * @param {string} id
   * @param {Value | Promise<Value>} value
   * @returns {Promise<boolean>} false if storage is full or denied
   */
  keep(id, value) {
    const record = async () => ({ kind: this.#kind, id, version: this.#version, value: await value });
    // Its failure is seen when its turn comes.
    Promise.allSettled([value]);
    return write(async (database) => database.put("work", await record()));
  }

  /** @param {string} id */
  forget(id) {
    return write((database) => database.delete("work", [this.#kind, id]));
  }
}

/** Forgets work of every kind and version. */
export function forgetWork() {
  return write((database) => database.clear("work"));
}

/** Resolves once everything so far is written, as it must be before the page reloads itself. */
export function workWritten() {
  return writes;
}

/**
 * Writes happen in the order asked for, however long a value takes to arrive.
 * @param {(database: import("idb").IDBPDatabase) => Promise<unknown>} request
 */
function write(request) {
  const written = writes
    .then(connect)
    .then(request)
    .then(
      () => true,
      () => false,
    );
  writes = written;
  return written;
}
