/** Says how safe a set is in this browser, and offers the two ways to make it safer. */

import { button, h, hint } from "../kit.js";
import { ask } from "./dialog.js";
import { exportSet } from "./export.js";
import { t } from "./strings.js";

/** @param {import("../app.js").App} app */
export function keepingNotice(app) {
  /** @type {string | undefined} */
  let id;
  const safe = hint(t("kept"));
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const risk = h(
    "div",
    { class: "notice keeping" },
    h("p", null, t(isInstalled ? "keptLoosely" : "keptForAWeek")),
    button(t("exportCopy"), () => id && exportSet(id), { look: "small", icon: "download" }),
    !isInstalled && button(t("install"), () => install(app), { look: "small" }),
  );
  return {
    element: h("div", null, safe, risk),
    /** @type {(set: {id: string} | undefined, state: {isStored: boolean, isPersistent: boolean}) => void} */
    show(set, { isStored, isPersistent }) {
      id = set?.id;
      risk.hidden = !isStored || isPersistent || !set;
      safe.hidden = !isStored || !risk.hidden;
    },
  };
}

/**
 * Safari has no prompt that a page can raise.
 * @param {import("../app.js").App} app
 */
function install(app) {
  const offer = app.installOffer;
  app.installOffer = undefined;
  if (offer) return offer.prompt();
  const body = ["installHow", "installApart"].map((key) => h("p", null, t(key)));
  return ask({ title: t("install"), body, accept: t("understood") });
}
