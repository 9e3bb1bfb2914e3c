/** A menu of the models that this site's builder has added, if there are any. */

import { h } from "../../element/dom.js";
import { listModels, watch } from "../../runtime/client.js";
import { t } from "../strings.js";

/** @param {import("../app.js").App} app */
export function ownModels(app) {
  const menu = h("select", { class: "chip own-models", "aria-label": t("model"), hidden: true });

  /** @param {import("../../inkdigit.js").ModelCard[]} cards */
  function offer(cards) {
    const own = cards.filter((card) => card.own);
    const options = own.map(({ name }) => h("option", { value: name }, name));
    menu.append(h("option", { value: "" }, t("defaultChoice")), ...options);
    menu.hidden = own.length === 0;
    menu.onchange = () => {
      const card = own.find(({ name }) => name === menu.value);
      const numerals = !card ? app.numerals : card.alphabet === "roman" ? "roman" : "digits";
      app.use(numerals === app.numerals ? app.alphabet : numerals, card?.name);
    };
    const show = () => {
      menu.value = own.find(({ name }) => name === app.model)?.name ?? "";
    };
    app.addEventListener("settings", show);
    show();
  }

  // Not before the reader is there, with whose downloads it would compete.
  const unwatch = watch(({ phase }) => {
    if (phase !== "ready") return;
    queueMicrotask(() => unwatch());
    listModels().then(offer, () => {});
  });
  return menu;
}
