/** The ways to begin a set. */

import { findSet } from "../../runtime/store.js";
import { h, icon } from "../kit.js";
import { createSet } from "./edits.js";
import { askNewSet } from "./set-dialogs.js";
import { starters } from "./starters.js";
import { t } from "./strings.js";

const SYMBOLS_IN_A_SAMPLE = 5;

/**
 * @param {(id: string) => void} open
 * @param {() => void} pickFile
 */
export function beginnings(open, pickFile) {
  const ready = Object.entries(starters()).map(([kind, header]) => {
    const sample = header.symbols?.slice(0, SYMBOLS_IN_A_SAMPLE).join(" ") ?? "";
    return starter(sample, header.name, t(`starter.${kind}`), async () => {
      const set = (await findSet({ name: header.name })) ?? (await createSet(header));
      open(set.id);
    });
  });
  const own = starter("% € → ♥", t("ownSymbols"), t("starter.own"), async () => {
    const created = await askNewSet();
    if (created) open(created.id);
  });
  const fromFile = starter(icon("upload"), t("fromFile"), t("starter.file"), pickFile);
  return h("div", { class: "starters" }, ready, own, fromFile);
}

/** @type {(sample: string | Node, title: string, detail: string, onclick: () => unknown) => HTMLElement} */
function starter(sample, title, detail, onclick) {
  return h(
    "button",
    { type: "button", class: "card starter", onclick },
    h("span", { class: "sample", "aria-hidden": "true" }, sample),
    h("strong", null, title),
    h("span", { class: "muted small" }, detail),
  );
}
