/** The stored set that the Write and Picture views read with. */

import { findSet, getSet, watchSets } from "../../runtime/store.js";
import { modelOf, storedSetOf } from "../../runtime/store-names.js";
import { toast } from "../kit.js";
import { t } from "./strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/** @type {string | undefined} */
let revisionRead;
/** @type {string | undefined} a set that was in use until it could not be, and that an undo may bring back */
let suspended;
let isWatching = false;

/** @param {Pick<StoredSet, "base">} set */
export function alphabetOf({ base }) {
  return base ?? "digits";
}

/** @param {StoredSet} set */
export function canRead({ base, examples }) {
  return base !== null || examples.length > 0;
}

/**
 * @param {App} app
 * @param {StoredSet} set
 */
export function use(app, set) {
  app.use(alphabetOf(set) === app.numerals ? app.alphabet : alphabetOf(set), modelOf(set), set.name);
}

/**
 * Reads again whenever the set changes, and goes back to the default model while the set cannot be used.
 * @param {App} app
 */
export async function follow(app) {
  const isFirstLook = !isWatching;
  if (isFirstLook) watchSets(() => (app.model === undefined ? resume(app) : follow(app)));
  isWatching = true;

  const { model, modelName } = app;
  const which = storedSetOf(model);
  const set = which && (await findSet(which));
  if (!which || model !== app.model) return;
  suspended = undefined;
  if (!set || !suits(app, set)) {
    suspended = which.id;
    app.use(app.alphabet, undefined);
    if (!set && isFirstLook) toast(t("gone", { name: which.name ?? modelName }), { tone: "error" });
  } else if (set.revision !== revisionRead) {
    revisionRead = set.revision;
    if (!isFirstLook || model !== modelOf(set) || modelName !== set.name) use(app, set);
  }
}

/** @param {App} app */
async function resume(app) {
  const set = suspended !== undefined && (await getSet(suspended));
  if (set && suits(app, set) && app.model === undefined) use(app, set);
}

/**
 * @param {App} app
 * @param {StoredSet} set
 */
function suits(app, set) {
  return canRead(set) && alphabetOf(set) === app.numerals;
}
