/** The stored set that the Write and Picture views read with. */

import { getSet, watchSets } from "../../runtime/store.js";
import { modelOf } from "../../runtime/store-names.js";
import { toast } from "../kit.js";
import { t } from "./strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../runtime/store.js").Header} Header */

/** @type {string | undefined} */
let revisionRead;
let isWatching = false;

/** @param {Header} set */
export function alphabetOf({ base }) {
  return base ?? "digits";
}

/** @param {import("../../runtime/store.js").StoredSet} set */
export function canRead({ base, examples }) {
  return base !== null || examples.length > 0;
}

/**
 * @param {App} app
 * @param {Header} set
 */
export function use(app, set) {
  app.use(alphabetOf(set), modelOf(set));
}

/**
 * Reads again whenever the set changes, and goes back to the default model if the set cannot be used.
 * @param {App} app
 */
export async function follow(app) {
  const isFirstLook = !isWatching;
  if (isFirstLook) watchSets(() => follow(app));
  isWatching = true;

  const name = app.setName;
  const set = name === undefined ? undefined : await getSet(name);
  if (name === undefined || name !== app.setName) return;
  if (!set || !canRead(set) || alphabetOf(set) !== app.alphabet) {
    app.use(app.alphabet, undefined);
    if (!set && isFirstLook) toast(t("gone", { name }), { tone: "error" });
  } else if (set.revision !== revisionRead) {
    revisionRead = set.revision;
    if (!isFirstLook) use(app, set);
  }
}
