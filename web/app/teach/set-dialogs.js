/** Questions about a whole set: its name and what it reads, a further symbol, and deleting it. */

import { h, toast } from "../kit.js";
import { ask, radios, textField } from "./dialog.js";
import { deleteSet, newHeader, saveSettings } from "./edits.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Header} Header */
/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/**
 * @param {StoredSet} [set] without one, a set is created
 * @returns {Promise<Header | undefined>} the set as saved
 */
export async function askSettings(set) {
  const current = set ? set.base : "digits";
  const bases = current === "roman" ? ["roman"] : ["digits", null];
  const labels = Object.fromEntries(bases.map((base) => [base ?? "", t(`base.${base}`)]));
  /** @type {Header | undefined} */
  let saved;
  await ask({
    title: t(set ? "settings" : "newSet"),
    body: [
      textField(t("name"), { name: "name", required: true, value: set?.name }),
      !set && textField(t("symbolsToTeach"), { name: "symbols", placeholder: "% € →" }),
      h("fieldset", null, h("legend", null, t("reads")), radios("base", labels, current ?? "")),
    ],
    accept: t(set ? "save" : "create"),
    act: async ({ name, base, symbols }) => {
      const settings = { name, base: /** @type {Header["base"]} */ (base || null) };
      const target = set ?? newHeader({ ...settings, symbols: [...new Set(symbols.match(/\S+/g))] });
      await saveSettings(target, settings);
      saved = { ...target, ...settings };
    },
  });
  return saved;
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
    act: ({ label }) => saveSettings(set, { symbols: [...new Set([...(set.symbols ?? []), label])] }),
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
    act: async () => toast(t("setDeleted", { name }), { undo: await deleteSet(set) }),
  });
}
