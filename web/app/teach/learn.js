/** Learning from a correction, in one tap. */

import { getSet, listSets } from "../../runtime/store.js";
import { toast } from "../kit.js";
import { addExample, attempt, newHeader } from "./edits.js";
import { nameInUse } from "./hooks.js";
import { use } from "./in-use.js";
import { OWN_HAND, ownHandNames } from "./starters.js";
import { t } from "./strings.js";

/**
 * Adds the symbol to the set in use, or else to the person's own hand, and reads with that set from now on.
 * @param {import("./hooks.js").Lesson} correction
 * @param {import("../app.js").App} app
 */
export function learn({ text: label, alphabet, strokes, pixels, setName }, app) {
  return attempt(async () => {
    const before = { model: app.model, label: app.modelLabel };
    const stored = await listSets();
    const names = [setName, nameInUse(app), ...ownHandNames(alphabet)];
    const name = names.find((each) => each !== undefined && stored.includes(each));
    const set = (name !== undefined && (await getSet(name))) || newHeader(OWN_HAND[alphabet]());

    const takeBack = await addExample(set, strokes?.length ? { label, strokes } : { label, pixels });
    if (setName === undefined) use(app, set);
    const undo = async () => {
      if (setName === undefined) app.useModel(before.model, { label: before.label, alphabet });
      await takeBack();
    };
    toast(t("learnt", { label, name: set.name }), { undo });
  });
}
