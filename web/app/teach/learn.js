/** Learning from a correction, in one tap. */

import { getSet } from "../../runtime/store.js";
import { toast } from "../kit.js";
import { addExample } from "./edits.js";
import { use } from "./in-use.js";
import { attempt } from "./parts.js";
import { ownHand, ownHandNames } from "./starters.js";
import { t } from "./strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../app.js").Correction} Correction */

/** Signs and separators are known by their place in the line, so there is no shape to learn. */
const NOT_SHAPES = ["", "-", ".", ","];

/**
 * @param {Correction} correction
 * @param {App} app
 * @param {string} [setName] the set to add to; without one, the app reads with whichever set learns it
 */
export function offerToLearn(correction, app, setName) {
  const { text, strokes, pixels } = correction;
  if (NOT_SHAPES.includes(text) || !(strokes?.length || pixels)) return;
  const run = () => attempt(() => learn(correction, app, setName));
  toast(t("offer", { label: text }), { action: { label: t("learn"), run } });
}

/** @type {(correction: Correction, app: App, setName?: string) => Promise<void>} */
async function learn({ text: label, alphabet, strokes, pixels }, app, setName) {
  const before = app.readOptions;
  const inUse = alphabet === app.alphabet ? app.setName : undefined;
  const set = (await firstStored([setName, inUse, ...ownHandNames(alphabet)])) ?? ownHand(alphabet);
  const takeBack = await addExample(set, strokes?.length ? { label, strokes } : { label, pixels });
  if (setName === undefined) use(app, set);
  const undo = () => {
    if (setName === undefined) app.use(before.alphabet, before.model);
    return takeBack();
  };
  toast(t("learnt", { label, name: set.name }), { undo });
}

/** @param {(string | undefined)[]} names */
async function firstStored(names) {
  for (const name of names) {
    const set = name !== undefined && (await getSet(name));
    if (set) return set;
  }
}
