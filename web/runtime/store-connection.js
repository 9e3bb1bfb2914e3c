/** Opens the site's IndexedDB databases. */

import { openDB } from "idb";
import { storageName } from "./store-names.js";

/**
 * A function that gives the open database, and opens it again after a failure or once it has been closed.
 * @param {string} name
 * @param {number} version
 * @param {import("idb").OpenDBCallbacks<unknown>["upgrade"]} upgrade
 */
export function connector(name, version, upgrade) {
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  let connection;
  const terminated = () => {
    connection = undefined;
  };
  const blocking = () => {
    connection?.then((database) => database.close());
    terminated();
  };
  return async () => {
    connection ??= openDB(storageName(name), version, { upgrade, blocking, terminated });
    connection.catch(terminated);
    return connection;
  };
}
