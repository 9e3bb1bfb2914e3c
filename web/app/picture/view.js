/** The Picture view: photos and scans in, a checked spreadsheet out. */

import { isShipped } from "../../runtime/store-names.js";
import { alphabetSwitch, announce, h, modelInUse, toast, viewHeader } from "../kit.js";
import { Album } from "./album.js";
import { Card } from "./card.js";
import { createIntake } from "./intake.js";
import { createOutlet } from "./outlet.js";
import { createPageList } from "./page-list.js";
import { previews } from "./previews.js";
import { t } from "./strings.js";
import { summaryOf, titleOf } from "./summary.js";

/** @typedef {import("./page.js").Page} Page */

const album = new Album();

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {Promise<import("../router.js").View>}
 */
export async function mount(container, app) {
  await album.restored;
  const listening = new AbortController();
  const { signal } = listening;
  const card = new Card(album, app, (page) => remove([page]));
  const keepDraft = () => card.checker.keepDraft();
  const list = createPageList(album, (page) => card.checker.select(page));
  const intake = createIntake(container, openFiles);
  const outlet = createOutlet(album, keepDraft, () => remove(album.pages));
  const unsaved = h("p", { class: "notice doubt", role: "alert", hidden: true }, t("unsaved"));
  const settings = h("div", { class: "settings row" }, alphabetSwitch(app), modelInUse(app));
  const top = h("div", { class: "top" }, settings, intake);
  container.append(viewHeader(t("title"), t("intro")), top, unsaved, list.element, card.element, outlet);
  /** Whether a taught set in use may have changed since the pages were read. */
  let isStale = false;
  let scrolled = 0;

  /** @param {File[]} files */
  function openFiles(files) {
    keepDraft();
    album.add(files);
  }

  /** @param {Page[]} pages */
  function remove(pages) {
    keepDraft();
    const step = album.remove(pages);
    toast(t("removed"), { undo: () => album.history.undo(step) });
    intake.querySelector("button")?.focus({ preventScroll: true });
  }

  function render() {
    container.classList.toggle("has-pictures", album.pages.length > 0);
    outlet.hidden = album.pages.length === 0;
    list.show();
    card.show();
  }

  function read() {
    album.readWith(container.hidden ? null : app.readOptions, isStale);
    if (!container.hidden) isStale = false;
  }

  /** @param {KeyboardEvent} event */
  function undoByKey(event) {
    const key = event.key?.toLowerCase();
    const isOurs = (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y");
    if (!isOurs || container.hidden || card.checker.editor.hasDraft) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) album.history.redo();
    else album.undo();
  }

  /** @type {[EventTarget, string, (event: any) => unknown][]} */
  const listeners = [
    [album, "change", render],
    [album, "progress", () => card.showProgress()],
    [
      album,
      "read",
      ({ detail }) => detail === album.page && announce(`${titleOf(detail)}: ${summaryOf(detail)}`),
    ],
    [album, "unsaved", () => unsaved.removeAttribute("hidden")],
    [previews, "offer", render],
    [app, "clear", () => album.clear()],
    [app, "settings", onSettings],
    [document, "keydown", undoByKey],
    [document, "visibilitychange", keepDraft],
    [document, "scroll", noteScroll],
  ];
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener, { signal });

  function onSettings() {
    keepDraft();
    isStale ||= !isShipped(app.model);
    read();
  }

  function noteScroll() {
    if (!container.hidden) scrolled = scrollY;
  }

  render();
  return {
    openFiles,
    show() {
      scrollTo(0, scrolled);
      read();
    },
    hide: keepDraft,
    unmount() {
      keepDraft();
      listening.abort();
    },
  };
}
