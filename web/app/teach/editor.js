/** One set, with all of its panels. */

import { button, h, hint, iconButton } from "../kit.js";
import { exportSet } from "./export.js";
import { galleryPanel } from "./gallery.js";
import { lessonPanel } from "./lesson.js";
import { methodPanel } from "./method.js";
import { scorePanel } from "./score.js";
import { askSettings, askToDelete } from "./set-dialogs.js";
import { t } from "./strings.js";
import { trialPanel } from "./trial.js";

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @param {import("../app.js").App} app
 * @returns {import("./parts.js").Panel}
 */
export function setEditor(set, app) {
  const gallery = galleryPanel(set);
  const cards = [lessonPanel(set), trialPanel(set, app), scorePanel(set, gallery.mark), methodPanel(set)];
  const panels = [...cards, gallery];
  /** @type {string | undefined} */
  let revisionShown;

  const name = h("bdi");
  const summary = hint();
  const title = h("div", null, h("h2", null, name), summary);
  const actions = [
    button(t("export"), () => exportSet(set.id), { look: "small", icon: "download" }),
    button(t("settings"), () => askSettings(set), { look: "small" }),
    iconButton("trash", t("deleteSet"), () => askToDelete(set)),
  ];
  const heading = h("div", { class: "row spread set-heading" }, title, h("div", { class: "row" }, actions));
  const grid = h("div", { class: "panels" }, ...cards.map(({ element }) => element));
  return {
    element: h("div", { class: "stack" }, heading, grid, gallery.element),
    update(latest) {
      if (latest.revision === revisionShown) return;
      set = latest;
      revisionShown = set.revision;
      name.textContent = set.name;
      summary.textContent = `${t(`base.${set.base}`)} · ${t("exampleCount", { n: set.examples.length })}`;
      for (const panel of panels) panel.update(set);
    },
    close() {
      revisionShown = undefined;
      for (const panel of panels) panel.close?.();
    },
  };
}
