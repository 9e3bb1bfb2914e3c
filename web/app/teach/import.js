/** Importing a file, which only ever adds to the set of the same name unless the person asks for more. */

import { call } from "../../runtime/client.js";
import { findSet, headerOf, newId } from "../../runtime/store.js";
import { pacedParcelsOf } from "../../runtime/store-parcels.js";
import { h } from "../kit.js";
import { ask, radios } from "./dialog.js";
import { changeSet, createSet, deleteIfEmpty, inkOf } from "./edits.js";
import { causeOf, undoable } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {Omit<Example, "id">} Incoming */

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} the set's id, unless the person backed out
 */
export async function importFile(file) {
  const { fileHeader, examples } = await inspect(file);
  const mine = await findSet({ name: fileHeader.name });
  const { added, relabelled, bytes } = await compare(mine?.examples ?? [], examples);
  const header = mine ? headerOf(mine) : fileHeader;
  const list = fileHeader.symbols ?? [];
  if (mine) {
    // The two together must make a file that can be read again.
    const merged = { ...header, symbols: [...new Set([...(header.symbols ?? []), ...list])] };
    const labels = [...new Set(examples.map(({ label }) => label))];
    const count = mine.examples.length + added.length;
    await refusing(file, call("teach.check_merged", { header: merged, labels, count, size: bytes }));
  }

  const theirsWin = relabelled.length > 0 && (await askWhoseLabels(relabelled.length));
  if (theirsWin === null) return undefined;
  const set = mine ?? (await createSet(header, added));
  const undo = mine
    ? await changeSet(mine, { list, add: added, relabel: theirsWin ? relabelled : [] })
    : () => changeSet(set, { remove: added }).then(() => deleteIfEmpty(set));

  const known = examples.length - added.length;
  const keptSettings = header.base !== fileHeader.base || header.method !== fileHeader.method;
  const report = [
    t("imported", { n: added.length, name: header.name }),
    known > 0 && t("importKnown", { n: known }),
    keptSettings && t("importSettings"),
  ];
  undoable(report.filter(Boolean).join(" "), undo);
  return set.id;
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
  await refusing(file, call("teach.check_room", { size: file.size }));
  return {
    fileHeader: await refusing(file, call("teach.inspect", {}, { bytes: file, onProgress })),
    examples,
  };
}

/**
 * @param {File} file
 * @param {Promise<any>} check
 */
function refusing(file, check) {
  return check.catch((error) => {
    throw new Error(t("importRefused", { file: file.name, cause: causeOf(error) }));
  });
}

/**
 * Examples are the same if their ink is.
 * @param {Example[]} mine
 * @param {Incoming[]} theirs
 */
async function compare(mine, theirs) {
  /** @type {Map<string, Example[]>} */
  const byInk = new Map();
  let bytes = 0;
  for await (const parcel of pacedParcelsOf(mine)) {
    for (const example of parcel) {
      const ink = inkOf(example);
      bytes += bytesInFile(example, ink);
      byInk.set(ink, [...(byInk.get(ink) ?? []), example]);
    }
  }
  /** @type {Record<"added" | "relabelled", Example[]>} */
  const found = { added: [], relabelled: [] };
  for await (const parcel of pacedParcelsOf(theirs)) {
    for (const example of parcel) {
      const ink = mine.length ? inkOf(example) : "";
      const twins = byInk.get(ink);
      if (!twins) bytes += bytesInFile(example, ink);
      if (!twins) found.added.push({ ...example, id: newId() });
      else if (twins.every(({ label }) => label !== example.label)) {
        found.relabelled.push({ ...twins[0], label: example.label });
      }
    }
  }
  return { ...found, bytes };
}

/**
 * At most this much of an exported file is one example.
 * @param {Incoming} example
 * @param {string} ink
 */
function bytesInFile({ label }, ink) {
  return ink.length + 3 * label.length + '{"label":"","pixels":{"width":,"height":256,"ink":}},'.length;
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
