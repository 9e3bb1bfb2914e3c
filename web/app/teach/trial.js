/** The panel in which a set is tried at once. */

import { h } from "../kit.js";
import { offerToLearn, STORED } from "./hooks.js";
import { alphabetOf, canRead, use } from "./in-use.js";
import { button } from "./parts.js";
import { t } from "./strings.js";

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @param {import("../app.js").App} app
 * @returns {import("./parts.js").Panel}
 */
export function trialPanel(set, app) {
  const pad = /** @type {import("../../element/ink-digit.js").InkDigit} */ (
    h("ink-digit", { id: "trial-pad", "aria-label": t("trialPad") })
  );
  const useIt = () => {
    use(app, set);
    location.hash = "#/";
  };
  const start = button(t("use"), useIt, { picture: "pen" });
  pad.addEventListener("correct", (event) => {
    const { symbol, text, strokes } = /** @type {CustomEvent} */ (event).detail;
    offerToLearn({ text, was: symbol.text, alphabet: alphabetOf(set), strokes, setName: set.name }, app);
  });

  const footer = h(
    "div",
    { class: "row spread footer" },
    h("p", { class: "muted small" }, t("useHint")),
    start,
  );
  return {
    element: h("section", { class: "card stack trial" }, h("h3", null, t("trial")), pad, footer),
    update(latest) {
      set = latest;
      start.disabled = !canRead(set);
      pad.toggleAttribute("disabled", !canRead(set));
      pad.setAttribute("placeholder", t(canRead(set) ? "trialHint" : "teachFirst"));
      if (!canRead(set)) return pad.clear();
      pad.alphabet = alphabetOf(set);
      pad.model = STORED + set.name;
    },
  };
}
