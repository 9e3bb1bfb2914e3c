/** The ways in. Dropping and pasting work on every view, so the shell handles those. */

import { button, h, hint, icon } from "../kit.js";
import { hasViewfinder, takePhoto } from "./camera.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} container
 * @param {(files: File[]) => void} open
 */
export function createIntake(container, open) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    open([...(target.files ?? [])]);
    target.value = "";
  };
  const picker = h("input", {
    type: "file",
    hidden: true,
    multiple: true,
    accept: "image/*,.pdf,.tif,.tiff,.txt",
    onchange,
  });
  const camera = h("input", {
    type: "file",
    hidden: true,
    capture: "environment",
    accept: "image/*",
    onchange,
  });
  const shoot = async () => (hasViewfinder() ? open(await takePhoto(container)) : camera.click());
  return h(
    "div",
    { class: "intake empty-state" },
    icon("picture"),
    h(
      "div",
      { class: "row" },
      button(t("choose"), () => picker.click(), { look: "primary", icon: "upload" }),
      button(t("takePhoto"), shoot, { icon: "camera" }),
    ),
    h("p", { class: "drop-hint muted" }, t("dropHint")),
    hint(t("formats")),
    picker,
    camera,
  );
}
