/** The panel in which a set is tried at once. */

import { modelOf } from "../../runtime/store-names.js";
import { button, h, hint } from "../kit.js";
import { alphabetOf, canRead, use } from "./in-use.js";
import { offerToLearn } from "./learn.js";
import { card } from "./parts.js";
import { t } from "./strings.js";

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @param {import("../app.js").App} app
 * @returns {import("./parts.js").Panel}
 */
export function trialPanel(set, app) {
  const pad = h("ink-digit", { id: "trial-pad", "aria-label": t("trialPad") });
  pad.addEventListener("correct", ({ detail: { text, strokes } }) => {
    offerToLearn({ text, alphabet: alphabetOf(set), strokes }, app, set.id);
  });
  const startWriting = () => {
    use(app, set);
    location.hash = "#/";
  };
  const start = button(t("use"), startWriting, { icon: "pen" });

  return {
    element: card(
      "trial",
      t("trial"),
      pad,
      h("div", { class: "row spread footer" }, hint(t("useHint")), start),
    ),
    update(latest) {
      set = latest;
      start.disabled = pad.disabled = !canRead(set);
      pad.setAttribute("placeholder", t(canRead(set) ? "trialHint" : "teachFirst"));
      if (!canRead(set)) return pad.clear();
      pad.alphabet = alphabetOf(set);
      pad.model = modelOf(set);
    },
  };
}
