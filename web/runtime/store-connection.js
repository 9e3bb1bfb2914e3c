/** Opens the site's IndexedDB databases. */

import { siteUrl } from "./release.js";

/**
 * What a database, a channel or a setting is called: by the site's path, because sites can share an origin.
 * @param {string} name
 */
export function storageName(name) {
  return `inkdigit:${new URL(siteUrl).pathname}:${name}`;
}

/**
 * A function that gives the open database, and opens it again after a failure or once it has been closed.
 * @param {string} name
 * @param {number} version
 * @param {(request: IDBOpenDBRequest, oldVersion: number) => unknown} upgrade
 */
export function connector(name, version, upgrade) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;
  const forget = () => {
    connection = undefined;
  };
  const open = async () => {
    const request = indexedDB.open(storageName(name), version);
    request.onupgradeneeded = ({ oldVersion }) => upgrade(request, oldVersion);
    const database = await settled(request);
    database.onclose = forget;
    database.onversionchange = () => {
      database.close();
      forget();
    };
    return database;
  };
  return () => {
    connection ??= open().catch((error) => {
      forget();
      throw error;
    });
    return connection;
  };
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
