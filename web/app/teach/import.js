/** Importing a file, which only ever adds to the set of the same name unless the person asks for more. */

import { call } from "../../runtime/client.js";
import { getSet, headerOf, newId } from "../../runtime/store.js";
import { h, toast } from "../kit.js";
import { ask } from "./dialog.js";
import { inkOf, save } from "./edits.js";
import { causeOf } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} the set's name, unless the person backed out
 */
export async function importFile(file) {
  const { examples, ...fileHeader } = await inspect(file);
  const mine = await getSet(fileHeader.name);
  const { added, relabelled, replaced } = compare(mine?.examples ?? [], examples);
  const header = mine ? headerOf(mine) : fileHeader;
  await call("teach.check_room", { count: (mine?.examples.length ?? 0) + added.length });

  const theirsWin = relabelled.length > 0 && (await askWhoseLabels(relabelled.length));
  if (theirsWin === null) return undefined;
  const symbols = [...new Set([...(header.symbols ?? []), ...(fileHeader.symbols ?? [])])];
  await save({ header, settings: { symbols }, put: theirsWin ? [...added, ...relabelled] : added });

  const settings = { symbols: header.symbols };
  const remove = added.map(({ id }) => id);
  const undo = () => save({ header, settings, remove, put: theirsWin ? replaced : [], drop: !mine });
  const known = examples.length - added.length;
  const keptSettings = header.base !== fileHeader.base || header.method !== fileHeader.method;
  const report = [
    t("imported", { n: added.length, name: header.name }),
    known > 0 && t("importKnown", { n: known }),
    keptSettings && t("importSettings"),
  ];
  toast(report.filter(Boolean).join(" "), { undo });
  return header.name;
}

/** @param {File} file */
async function inspect(file) {
  try {
    await call("teach.check_room", { size: file.size });
    return await call("teach.inspect", {}, { bytes: file });
  } catch (error) {
    throw new Error(t("importRefused", { file: file.name, cause: causeOf(error) }));
  }
}

/**
 * Examples are the same if their ink is.
 * @param {Example[]} mine
 * @param {Omit<Example, "id">[]} theirs
 */
function compare(mine, theirs) {
  const inks = mine.map(inkOf);
  const byInk = new Map(mine.map((example, index) => [inks[index], example]));
  const labelled = new Set(mine.map(({ label }, index) => `${label}\n${inks[index]}`));
  /** @type {Record<"added" | "relabelled" | "replaced", Example[]>} */
  const found = { added: [], relabelled: [], replaced: [] };
  for (const example of theirs) {
    const ink = inkOf(example);
    const twin = byInk.get(ink);
    if (!twin) found.added.push({ ...example, id: newId() });
    else if (!labelled.has(`${example.label}\n${ink}`)) {
      found.relabelled.push({ ...twin, label: example.label });
      found.replaced.push(twin);
    }
  }
  return found;
}

/**
 * @param {number} n
 * @returns {Promise<boolean | null>} whether to take the file's labels; null to import nothing
 */
async function askWhoseLabels(n) {
  const choice = (/** @type {string} */ value) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "whose", value, checked: value === "mine" }),
      t(`conflict.${value}`),
    );
  const answer = await ask({
    title: t("conflict"),
    body: [h("p", null, t("conflictDetail", { n })), choice("mine"), choice("theirs")],
    accept: t("import"),
  });
  return answer && answer.whose === "theirs";
}
