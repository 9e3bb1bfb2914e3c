/** Learning from a correction, in one tap. */

import { findSet, getSet } from "../../runtime/store.js";
import { modelOf, storedSetOf } from "../../runtime/store-names.js";
import { toast } from "../kit.js";
import { addExample, changeSet, checkedExamples, createSet, deleteIfEmpty } from "./edits.js";
import { use } from "./in-use.js";
import { attempt, bySymbol, undoable } from "./parts.js";
import { examplesWanted, ownHand, ownHandNames } from "./starters.js";
import { t } from "./strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../app.js").Correction} Correction */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/** Signs and separators are known by their place in the line, so there is no shape to learn. */
const NOT_SHAPES = ["", "-", ".", ","];

/** The ids of sets that exist only because of lessons, and so go with the last of them. */
const begunByLessons = new Set();

/**
 * @param {Correction} correction
 * @param {App} app
 * @param {string} [id] the set to add to; without one, the app reads with whichever set learns it
 */
export function offerToLearn(correction, app, id) {
  const { text, alphabet, strokes, pixels } = correction;
  const isMathSign = alphabet === "math" && !/\d/.test(text);
  if (NOT_SHAPES.includes(text) || isMathSign || !(strokes?.length || pixels)) return;
  const run = () => attempt(() => learn(correction, app, id));
  toast(t("offer", { label: text }), { action: { label: t("learn"), run } });
}

/** @type {(correction: Correction, app: App, id?: string) => Promise<void>} */
async function learn({ text: label, alphabet, strokes, pixels }, app, id) {
  const { model, modelName } = app;
  const base = alphabet === "roman" ? "roman" : "digits";
  const example = strokes?.length ? { label, strokes } : { label, pixels };
  const inUse = base === app.numerals ? storedSetOf(model) : undefined;
  const stored = await firstStored([{ id }, inUse ?? {}, ...ownHandNames(base).map((name) => ({ name }))]);
  const { set, takeBack } = stored
    ? { set: stored, takeBack: await addExample(stored, example) }
    : await begin(ownHand(base), example);
  if (id === undefined) use(app, set);

  const undo = async () => {
    await takeBack();
    if (begunByLessons.has(set.id)) await deleteIfEmpty(set);
    // A later lesson is a reason to go on using the set.
    const isAsBefore = ((await getSet(set.id))?.examples.length ?? 0) <= (stored?.examples.length ?? 0);
    const wasSwitchedOn = id === undefined && model !== modelOf(set) && app.model === modelOf(set);
    if (isAsBefore && wasSwitchedOn) app.use(app.alphabet, model, modelName);
  };
  const count = bySymbol((await getSet(set.id)) ?? set).get(label)?.length ?? 1;
  const more = examplesWanted(set, label) - count;
  undoable(t(more > 0 ? "learning" : "learnt", { label, name: set.name, more }), undo);
}

/**
 * @param {import("../../runtime/store.js").Header} header
 * @param {Parameters<typeof addExample>[1]} example
 */
async function begin(header, example) {
  const examples = await checkedExamples(header, example);
  const set = await createSet(header, examples);
  begunByLessons.add(set.id);
  return { set, takeBack: () => changeSet(set, { remove: examples }) };
}

/** @param {{id?: string, name?: string}[]} candidates */
async function firstStored(candidates) {
  for (const candidate of candidates) {
    const set = await findSet(candidate);
    if (set) return set;
  }
}
