/** The shell's two ways into teaching. Light, because the rest loads only for those who have taught something. */

import { toast } from "../kit.js";
import { t } from "./hook-strings.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("../app.js").Correction & Pick<Example, "pixels"> & {setName?: string}} Lesson */

export const STORED = "taught:";

/** Signs and separators are known by their place in the line, so there is no shape to learn. */
const NOT_SHAPES = ["", "-", ".", ","];

/**
 * The name of the stored set that the app reads with, if it does.
 * @param {App} app
 */
export function nameInUse({ model }) {
  return typeof model === "string" && model.startsWith(STORED) ? model.slice(STORED.length) : undefined;
}

/**
 * Keeps the app in step with the stored set that it reads with, now or later.
 * @param {App} app
 */
export function restore(app) {
  const follow = async () => {
    if (nameInUse(app) !== undefined) await (await import("./in-use.js")).follow(app);
  };
  app.addEventListener("settings", follow);
  return follow();
}

/**
 * @param {Lesson} correction
 * @param {App} app
 */
export function offerToLearn(correction, app) {
  const { text, strokes, pixels } = correction;
  if (NOT_SHAPES.includes(text) || !(strokes?.length || pixels)) return;
  const run = async () => (await import("./learn.js")).learn(correction, app);
  toast(t("offer", { label: text }), { action: { label: t("learn"), run } });
}
