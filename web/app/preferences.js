/** Small settings in localStorage, named by path because sites can share an origin. */

import { siteUrl } from "../runtime/client.js";

const PREFIX = `inkdigit:${new URL(siteUrl).pathname}:`;

export const preferences = {
  /**
   * @param {string} key
   * @returns {any} undefined if there is none, or storage is denied
   */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  },

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));
    } catch {
      // With storage denied or full, a setting lasts only for this visit.
    }
  },
};
