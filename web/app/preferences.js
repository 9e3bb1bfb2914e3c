/** Small values in web storage. */

import { storageName } from "../runtime/store-names.js";

export const preferences = settingsIn(() => localStorage);
/** For this tab alone, and only as long as it is open. */
export const tabPreferences = settingsIn(() => sessionStorage);

/** @param {() => Storage} storage throws where it is denied */
function settingsIn(storage) {
  return {
    /**
     * @param {string} key
     * @returns {any} undefined if there is none, or storage is denied
     */
    get(key) {
      try {
        return JSON.parse(storage().getItem(storageName(key)) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value
     * @returns {boolean} false if storage is denied or full
     */
    set(key, value) {
      try {
        // If the new value does not fit, the old one must not come back in its place.
        storage().removeItem(storageName(key));
        storage().setItem(storageName(key), JSON.stringify(value ?? null));
        return true;
      } catch {
        return false;
      }
    },
  };
}
