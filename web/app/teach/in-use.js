/** The stored set that the Write and Picture views read with. */

import { getSet, watchSets } from "../../runtime/store.js";
import { toast } from "../kit.js";
import { nameInUse, STORED } from "./hooks.js";
import { t } from "./strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../runtime/store.js").Header} Header */

let isWatching = false;
/** @type {string | undefined} */
let revisionRead;

/**
 * @param {Header} set
 * @returns {import("../app.js").Alphabet}
 */
export function alphabetOf({ base }) {
  return base ?? "digits";
}

/**
 * @param {App} app
 * @param {Header} set
 */
export function use(app, set) {
  app.useModel(STORED + set.name, { label: set.name, alphabet: alphabetOf(set) });
  if (app.alphabet !== alphabetOf(set)) app.setAlphabet(alphabetOf(set));
}

/**
 * Reads again whenever the set changes, and goes back to the default model if the set cannot be used.
 * @param {App} app
 */
export async function follow(app) {
  const name = nameInUse(app);
  const isFirstLook = !isWatching;
  if (!isWatching) watchSets(() => follow(app));
  isWatching = true;
  if (name === undefined) return;

  const set = await getSet(name);
  if (name !== nameInUse(app)) return;
  if (!set || !canRead(set) || alphabetOf(set) !== app.alphabet) {
    app.useModel(undefined, { alphabet: app.alphabet });
    if (!set && isFirstLook) toast(t("gone", { name }), { tone: "error" });
  } else if (set.revision !== revisionRead) {
    revisionRead = set.revision;
    if (!isFirstLook) use(app, set);
  }
}

/** @param {import("../../runtime/store.js").StoredSet} set */
export function canRead({ base, examples }) {
  return base !== null || examples.length > 0;
}
