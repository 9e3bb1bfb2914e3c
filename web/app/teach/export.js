/** A set as one file. */

import { getSet, headerOf } from "../../runtime/store.js";
import { pacedParcelsOf } from "../../runtime/store-parcels.js";
import { download } from "../kit.js";

const LONGEST_STEM = 50;

/** @param {string} id */
export async function exportSet(id) {
  const set = await getSet(id);
  if (!set) return;
  // An example a line, so that the file can be read and compared.
  const parts = [];
  for await (const parcel of pacedParcelsOf(set.examples)) {
    const lines = parcel.map(({ id: _, ...example }) => JSON.stringify(example));
    parts.push(new Blob([parts.length ? ",\n" : "", lines.join(",\n")]));
  }
  const opening = `${JSON.stringify(headerOf(set)).slice(0, -1)},"examples":[\n`;
  const stem = [...set.name.replace(/[^\p{L}\p{N}\p{M} _-]+/gu, "_")].slice(0, LONGEST_STEM).join("");
  download(`${stem}.inkdigit.json`, new Blob([opening, ...parts, "\n]}\n"]), "application/json");
}
