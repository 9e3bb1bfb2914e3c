/** Importing a file, which only ever adds to the set of the same name unless the person asks for more. */

import { call } from "../../runtime/client.js";
import { getSet, headerOf, newId } from "../../runtime/store.js";
import { pacedParcelsOf } from "../../runtime/store-parcels.js";
import { h, toast } from "../kit.js";
import { ask, radios } from "./dialog.js";
import { inkOf, save } from "./edits.js";
import { causeOf } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {Omit<Example, "id">} Incoming */

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} the set's name, unless the person backed out
 */
export async function importFile(file) {
  const { fileHeader, examples } = await inspect(file);
  const mine = await getSet(fileHeader.name);
  const { added, relabelled, replaced } = await compare(mine?.examples ?? [], examples);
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
  /** @type {Incoming[]} */
  const examples = [];
  /** @param {{first: number, examples: Incoming[]}} parcel */
  const onProgress = (parcel) => {
    // If the worker is restarted, the parcels come again from the first.
    examples.splice(parcel.first, Infinity, ...parcel.examples);
  };
  try {
    await call("teach.check_room", { size: file.size });
    return { fileHeader: await call("teach.inspect", {}, { bytes: file, onProgress }), examples };
  } catch (error) {
    throw new Error(t("importRefused", { file: file.name, cause: causeOf(error) }));
  }
}

/**
 * Examples are the same if their ink is.
 * @param {Example[]} mine
 * @param {Incoming[]} theirs
 */
async function compare(mine, theirs) {
  /** @type {Map<string, Example[]>} */
  const byInk = new Map();
  for await (const parcel of pacedParcelsOf(mine)) {
    for (const example of parcel) {
      const ink = inkOf(example);
      byInk.set(ink, [...(byInk.get(ink) ?? []), example]);
    }
  }
  /** @type {Record<"added" | "relabelled" | "replaced", Example[]>} */
  const found = { added: [], relabelled: [], replaced: [] };
  for await (const parcel of pacedParcelsOf(theirs)) {
    for (const example of parcel) {
      const twins = byInk.size ? byInk.get(inkOf(example)) : undefined;
      if (!twins) found.added.push({ ...example, id: newId() });
      else if (twins.every(({ label }) => label !== example.label)) {
        found.relabelled.push({ ...twins[0], label: example.label });
        found.replaced.push(twins[0]);
      }
    }
  }
  return found;
}

/**
 * @param {number} n
 * @returns {Promise<boolean | null>} whether to take the file's labels; null to import nothing
 */
async function askWhoseLabels(n) {
  const labels = { mine: t("conflict.mine"), theirs: t("conflict.theirs") };
  const answer = await ask({
    title: t("conflict"),
    body: [h("p", null, t("conflictDetail", { n })), ...radios("whose", labels, "mine")],
    accept: t("import"),
  });
  return answer && answer.whose === "theirs";
}
