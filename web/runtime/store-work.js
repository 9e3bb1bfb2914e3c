/** Work in progress, kept on this device so that it comes back after a reload. */

import { connector, settled } from "./store-connection.js";

const connect = connector("work", 1, ({ result }) =>
  result.createObjectStore("work", { keyPath: ["kind", "id"] }),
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
      const store = (await connect()).transaction("work").objectStore("work");
      const records = await settled(store.getAll(IDBKeyRange.bound([this.#kind], [this.#kind, []])));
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
    return write(value, (store, value) => store.put({ kind: this.#kind, id, version: this.#version, value }));
  }

  /** @param {string} id */
  forget(id) {
    return write(null, (store) => store.delete([this.#kind, id]));
  }
}

/** Forgets work of every kind and version. */
export function forgetWork() {
  return write(null, (store) => store.clear());
}

/** Resolves once everything so far is written, as it must be before the page reloads itself. */
export function workWritten() {
  return writes;
}

/**
 * Writes happen in the order asked for, however long a value takes to arrive.
 * @template Value
 * @param {Value | Promise<Value>} pending
 * @param {(store: IDBObjectStore, value: Value) => unknown} request
 * @returns {Promise<boolean>}
 */
function write(pending, request) {
  const written = Promise.allSettled([writes, pending])
    .then(async () => {
      const value = await pending;
      const transaction = (await connect()).transaction("work", "readwrite");
      request(transaction.objectStore("work"), value);
      transaction.commit();
      return new Promise((resolve) => {
        transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === "complete");
      });
    })
    .catch(() => false);
  writes = written;
  return written;
}
