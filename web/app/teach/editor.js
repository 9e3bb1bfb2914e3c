/** One set, with all of its panels. */

import { h, iconButton } from "../kit.js";
import { exportSet } from "./edits.js";
import { galleryPanel } from "./gallery.js";
import { nameInUse } from "./hooks.js";
import { use } from "./in-use.js";
import { lessonPanel } from "./lesson.js";
import { methodPanel } from "./method.js";
import { button, refill } from "./parts.js";
import { scorePanel } from "./score.js";
import { askSettings, askToDelete } from "./set-dialogs.js";
import { t } from "./strings.js";
import { trialPanel } from "./trial.js";

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @param {import("../app.js").App} app
 * @param {(name: string) => void} open shows another set
 * @returns {import("./parts.js").Panel}
 */
export function setEditor(set, app, open) {
  const heading = h("div", { class: "row spread set-heading" });
  const gallery = galleryPanel(set);
  const cards = [lessonPanel(set), trialPanel(set, app), scorePanel(gallery.mark), methodPanel(set)];
  const panels = [...cards, gallery];

  async function changeSettings() {
    const wasInUse = nameInUse(app) === set.name;
    const saved = await askSettings(set);
    if (!saved) return;
    if (wasInUse) use(app, saved);
    open(saved.name);
  }

  function showHeading() {
    const summary = `${t(`base.${set.base}`)} · ${t("exampleCount", { n: set.examples.length })}`;
    refill(
      heading,
      h("div", null, h("h2", null, h("bdi", null, set.name)), h("p", { class: "muted small" }, summary)),
      h(
        "div",
        { class: "row" },
        button(t("export"), () => exportSet(set.name), { look: "small", picture: "download" }),
        button(t("settings"), changeSettings, { look: "small" }),
        iconButton("trash", t("deleteSet"), () => askToDelete(set)),
      ),
    );
  }

  const grid = h(
    "div",
    { class: "panels" },
    cards.map(({ element }) => element),
  );
  /** @type {string | undefined} */
  let revisionShown;
  return {
    element: h("div", { class: "stack" }, heading, grid, gallery.element),
    update(latest) {
      if (latest.revision === revisionShown) return;
      set = latest;
      revisionShown = set.revision;
      showHeading();
      for (const panel of panels) panel.update(set);
    },
    close() {
      revisionShown = undefined;
      for (const panel of panels) panel.close?.();
    },
  };
}
