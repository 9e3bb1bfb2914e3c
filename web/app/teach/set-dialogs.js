/** Questions about a whole set: its name and what it reads, a further symbol, and deleting it. */

import { h } from "../kit.js";
import { ask, radios, textField } from "./dialog.js";
import { addSymbol, checkHeader, createSet, deleteSet, newHeader, saveSettings } from "./edits.js";
import { undoable } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Header} Header */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/** @returns {Promise<StoredSet | undefined>} */
export async function askNewSet() {
  /** @type {StoredSet | undefined} */
  let created;
  await ask({
    title: t("newSet"),
    body: [
      textField(t("name"), { name: "name", required: true }),
      textField(t("symbolsToTeach"), { name: "symbols", placeholder: "% € →" }),
      baseChoice("digits"),
    ],
    accept: t("create"),
    async act({ name, base, symbols }) {
      const header = newHeader({ name, base: baseOf(base), symbols: [...new Set(symbols.match(/\S+/g))] });
      await checkHeader(header, null);
      created = await createSet(header);
    },
  });
  return created;
}

/** @param {StoredSet} set */
export function askSettings(set) {
  return ask({
    title: t("settings"),
    body: [textField(t("name"), { name: "name", required: true, value: set.name }), baseChoice(set.base)],
    accept: t("save"),
    // What was left alone here may have been changed in another tab.
    act: ({ name, base }) =>
      saveSettings(set, {
        ...(name !== set.name && { name }),
        ...(baseOf(base) !== set.base && { base: baseOf(base) }),
      }),
  });
}

/** @param {Header["base"]} current */
function baseChoice(current) {
  const bases = current === "roman" ? ["roman"] : ["digits", null];
  const labels = Object.fromEntries(bases.map((base) => [base ?? "", t(`base.${base}`)]));
  return h("fieldset", null, h("legend", null, t("reads")), radios("base", labels, current ?? ""));
}

/** @param {string} answer */
function baseOf(answer) {
  return /** @type {Header["base"]} */ (answer || null);
}

/**
 * @param {StoredSet} set
 * @returns {Promise<string | undefined>} the symbol added
 */
export async function askSymbol(set) {
  const answer = await ask({
    title: t("addSymbol"),
    body: [textField(t("label"), { name: "label", required: true })],
    accept: t("add"),
    act: ({ label }) => addSymbol(set, label),
  });
  return answer?.label;
}

/** @param {StoredSet} set */
export function askToDelete(set) {
  const { name, examples } = set;
  return ask({
    title: t("deleteSetTitle", { name }),
    body: [h("p", null, t("deleteSetDetail", { n: examples.length }))],
    accept: t("delete"),
    dangerous: true,
    act: async () => undoable(t("setDeleted", { name }), await deleteSet(set)),
  });
}
