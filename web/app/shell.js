/** The words around the views: tabs, the language button, the offline notice and the footer. */

import { h } from "../element/dom.js";
import { icon } from "../element/icons.js";
import { getState } from "../runtime/client.js";
import { keepOffline } from "../runtime/offline.js";
import { download } from "./export.js";
import { otherLanguage } from "./language.js";
import { VIEW_NAMES } from "./router.js";
import { t } from "./strings.js";
import { button } from "./widgets/controls.js";
import { clearWork, reloadWithWork } from "./work.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {import("./app.js").App} app */
export function showShell(app) {
  const { lang } = document.documentElement;
  const tabs = VIEW_NAMES.map((name) => {
    const href = name === "write" ? "#/" : `#/${name}`;
    return h("a", { id: `tab-${name}`, href }, icon(name === "write" ? "pen" : name), t(name));
  });
  byId("tabs").replaceChildren(...tabs);
  byId("tabs").ariaLabel = t("sections");
  byId("language").textContent = t("otherLanguage");
  byId("language").lang = otherLanguage();
  byId("colophon").replaceChildren(
    h("a", { href: `examples/form.html#${lang}` }, t("formExample")),
    h("a", { href: `examples/game.html#${lang}` }, t("gameExample")),
    h("a", { href: `examples/sudoku.html#${lang}` }, t("sudokuExample")),
    h("a", { href: "licences.txt" }, t("licences")),
    h(
      "span",
      { class: "save-drawing" },
      t("saveDrawing"),
      link("SVG", () => download("drawing.svg", app.pad.toSVG(), "image/svg+xml")),
      link("PNG", async () => download("drawing.png", await app.pad.toPNG(), "image/png")),
    ),
    link(t("clearWork"), () => clearWork(app)),
  );
}

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
function link(label, onclick) {
  return h("button", { type: "button", onclick }, label);
}

/** @param {import("../inkdigit.js").InkDigitElement} pad */
export function showOffline(pad) {
  const { offline, updateReady } = getState();
  const small = { look: "small" };
  const notices = {
    unavailable: () => h("span"),
    saving: () => h("span", { class: "chip muted" }, t("offline.saving")),
    ready: () => h("span", { class: "chip good" }, icon("check"), t("offline.ready")),
    failed: () => button(t("offline.failed"), keepOffline, small),
  };
  const notice = updateReady ? button(t("update"), () => reloadWithWork(pad), small) : notices[offline]();
  if (notice.textContent !== byId("offline").textContent) byId("offline").replaceChildren(notice);
}
