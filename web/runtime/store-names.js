/** The names of models, which either ship or are taught in this browser, and of what the site stores. */

import { siteUrl } from "./release.js";

const BY_NAME = "taught:";
/** The app's own way to a stored set, which no renaming breaks. */
const BY_ID = "taught-id:";

/** @param {unknown} model a `model` option; none means the alphabet's default */
export function isShipped(model) {
  return model === undefined || (typeof model === "string" && /^[\w-]+$/.test(model));
}

/** @param {{id: string}} set */
export function modelOf(set) {
  return BY_ID + set.id;
}

/**
 * Which stored set a `model` option stands for, if it does.
 * @param {unknown} model
 * @returns {{id?: string, name?: string} | undefined}
 */
export function storedSetOf(model) {
  if (typeof model !== "string") return undefined;
  if (model.startsWith(BY_ID)) return { id: model.slice(BY_ID.length) };
  return model.startsWith(BY_NAME) ? { name: model.slice(BY_NAME.length) } : undefined;
}

/**
 * What a database, a channel or a setting is called: by the site's path, because sites can share an origin.
 * @param {string} name
 */
export function storageName(name) {
  return `inkdigit:${new URL(siteUrl).pathname}:${name}`;
}
