/** Says which model or taught set is reading, on every view that reads. */

import { h } from "../../element/dom.js";
import { icon } from "../../element/icons.js";
import { t } from "../strings.js";

/**
 * A chip that is kept in step with the app. It is hidden for the default model, to which a tap goes back.
 * @param {import("../app.js").App} app
 */
export function modelInUse(app) {
  const label = h("span");
  const onclick = () => app.use(app.alphabet, undefined);
  const attributes = { type: "button", class: "chip model-in-use", title: t("defaultModel"), onclick };
  const chip = h("button", attributes, label, icon("close"));
  const show = () => {
    chip.hidden = app.model === undefined;
    label.textContent = t("modelInUse", { label: app.modelName });
  };
  app.addEventListener("settings", show);
  show();
  return chip;
}
