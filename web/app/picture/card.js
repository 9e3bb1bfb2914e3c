/** The page on show: the picture, its cells beside it, and the bar for checking them. */

import { button, describeError, errorNotice, h, hint, iconButton, setText, svg } from "../kit.js";
import { centreOf, partOf, sharesOf, turned } from "./boxes.js";
import { Checker } from "./checker.js";
import { createCropper } from "./cropper.js";
import { Grid } from "./grid.js";
import { copyPage } from "./outlet.js";
import { hasPreview, previewOf } from "./previews.js";
import { Stage } from "./stage.js";
import { t } from "./strings.js";
import { describeFailure, summaryOf, titleOf, toneOf } from "./summary.js";

/** @typedef {import("../../inkdigit.js").Box} Box */
/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("./previews.js").Preview} Preview */

/** @type {Box} */
const WHOLE = [0, 0, 1, 1];
/** @type {Box} */
const FIRST_CROP = [0.1, 0.1, 0.8, 0.8];
const ROTATE_ICON = "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5";

export class Card {
  #album;
  #app;
  checker;
  #stage = new Stage((cell) => this.checker.edit(cell));
  #grid = new Grid({
    select: (cell) => this.checker.select(this.#album.page, cell),
    edit: (cell, start) => this.checker.edit(cell, start),
    clear: (cell) => this.checker.clear(cell),
  });
  /** @type {{page?: Page, preview?: Preview | null, result?: Page["result"], hint?: string}} */
  #shown = {};
  /** How far each page's grid was scrolled. @type {WeakMap<Page, [number, number]>} */
  #scrolls = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #cropper;
  #title = h("h2");
  #chip = h("span");
  #bar = h("progress", { max: 1, "aria-label": t("reading") });
  #notes = h("div", { class: "contents" });
  #side = h("div", { class: "side stack" }, this.#notes);
  #cropBar = h("div", { class: "crop-bar row", hidden: true });
  #rotate = iconButton("redo", t("rotate"), () => this.#turn());
  #crop = iconButton("crop", t("crop"), () => (this.#cropper ? this.#endCrop() : this.#startCrop()));
  #copy = iconButton("copy", t("copy"), () => {
    this.checker.keepDraft();
    if (this.#album.page) copyPage(this.#album.page);
  });

  /**
   * @param {import("./album.js").Album} album
   * @param {import("../app.js").App} app
   * @param {(page: Page) => void} onremove
   */
  constructor(album, app, onremove) {
    this.#album = album;
    this.#app = app;
    this.checker = new Checker(album, app, {
      focusGrid: () => {
        this.show();
        if (!this.#grid.focus()) this.#rotate.focus({ preventScroll: true });
      },
      newCell: () => this.#stage.cellAbout(centreOf(this.#stage.part)),
    });
    this.#rotate.firstElementChild?.replaceChildren(svg("path", { d: ROTATE_ICON }));
    this.#rotate.dataset.repeats = "";
    const remove = iconButton("trash", t("remove"), () => album.page && onremove(album.page));
    const tools = h("div", { class: "tools" }, this.#rotate, this.#crop, this.#copy, remove);
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
      key === "Escape" && this.#cropper && this.#endCrop();
    this.element = h(
      "article",
      { class: "card", onkeydown },
      h("div", { class: "head" }, h("div", null, this.#title, this.#chip), tools),
      h("div", { class: "body" }, this.#stage.element, this.#side),
      this.#cropBar,
      this.checker.element,
    );
  }

  show() {
    const { page, cell } = this.#album;
    this.element.hidden = !page;
    const isNew = page !== this.#shown.page;
    if (isNew) this.#leave(page);
    if (!page) return this.#grid.element.remove();
    setText(this.#title, titleOf(page));
    this.showProgress();
    this.#showPicture(page);
    this.#showNotes(page);
    if (!page.sheet) this.#grid.element.remove();
    else {
      if (!this.#grid.element.isConnected) this.#side.prepend(this.#grid.element);
      if (isNew) this.#grid.show(page.sheet, undefined);
      if (isNew) this.#grid.element.scrollTo(...(this.#scrolls.get(page) ?? [0, 0]));
      this.#grid.show(page.sheet, cell);
    }
    this.#copy.disabled = !page.cells.some(({ text }) => text);
    this.checker.show();
  }

  showProgress() {
    const { page } = this.#album;
    if (!page) return;
    this.#chip.className = `chip ${toneOf(page)}`;
    setText(this.#chip, summaryOf(page));
    // Until the first report, the time goes on loading the reader, of which this card knows nothing.
    if (page.progress) this.#bar.value = page.progress;
    else this.#bar.removeAttribute("value");
  }

  /** @param {Page | undefined} next */
  #leave(next) {
    const { scrollLeft, scrollTop } = this.#grid.element;
    if (this.#shown.page) this.#scrolls.set(this.#shown.page, [scrollLeft, scrollTop]);
    this.#shown = { page: next };
    this.#setCropper(undefined);
  }

  /** @param {Page} page */
  #showPicture(page) {
    const shown = this.#shown;
    // Reading the whole of a page will hand its pixels over.
    if (!shown.preview && (page.result || page.choices.crop || hasPreview(page))) {
      previewOf(page).then((preview) => {
        if (shown.preview === preview || shown !== this.#shown) return;
        shown.preview = preview;
        this.show();
      });
    }
    // Until then the last picture's room is kept, so that the page does not jump.
    this.#stage.element.classList.toggle("waiting", !shown.preview);
    this.#stage.element.hidden = shown.preview === null;
    this.#rotate.disabled = !shown.preview;
    this.#crop.disabled = !shown.preview || Boolean(page.sheet && !page.result?.found?.size);
    if (shown.preview) this.#stage.show(page, shown.preview, this.#album.cell, Boolean(this.#cropper));
  }

  /** @param {Page} page */
  #showNotes({ result, doubts, cells }) {
    const advice = t(doubts ? "unsureHint" : cells.some(({ text }) => text) ? "okHint" : "emptyHint");
    if (this.#shown.result === result && this.#shown.hint === advice) return;
    Object.assign(this.#shown, { result, hint: advice });
    const { error, found } = result ?? {};
    const retry = () => {
      for (const page of this.#album.pages)
        if (page.result?.error && page.result.error.code !== "input") page.reset();
    };
    const useMath = () => this.#app.setAlphabet("math");
    const offer =
      found?.isMath &&
      h("p", { class: "notice" }, t("looksLikeMath"), button(t("useMath"), useMath, { look: "small" }));
    if (found) this.#notes.replaceChildren(offer || "", hint(advice));
    else if (!error) this.#notes.replaceChildren(this.#bar);
    else if (error.code === "input") this.#notes.replaceChildren(errorNotice(describeFailure(error)));
    else this.#notes.replaceChildren(errorNotice(describeError({ name: "InkError", ...error }), retry));
  }

  #turn() {
    const { page } = this.#album;
    if (!page) return;
    this.checker.select(page);
    this.#setCropper(undefined);
    const rotation = /** @type {import("../../inkdigit.js").Rotation} */ ((page.rotation + 90) % 360);
    this.#album.choose([page], () => ({ rotation }));
  }

  #startCrop() {
    const { page, preview } = this.#shown;
    if (!page || !preview) return;
    this.checker.select(page);
    const [, , width, height] = turned(preview.whole, page.rotation);
    /** @type {Box} */
    const upright = [0, 0, width, height];
    const cropper = createCropper(
      upright,
      partOf(turnedShares(page.choices.crop ?? FIRST_CROP, page.rotation), upright),
    );
    const { pages } = this.#album;
    /** @type {(pages: Page[], isWhole?: boolean) => () => void} */
    const cropping = (pages, isWhole) => () => {
      const shares = sharesOf(cropper.box(), upright);
      // A page that lay the other way up in the scanner has the same part at its other end.
      this.#album.choose(pages, ({ rotation }) => ({
        crop: isWhole ? undefined : turnedShares(shares, -rotation),
      }));
      this.#endCrop();
    };
    this.#cropBar.replaceChildren(
      h(
        "div",
        { class: "row" },
        button(t("cropApply"), cropping([page]), { look: "primary small" }),
        pages.length > 1 && button(t("cropAll", { count: pages.length }), cropping(pages), { look: "small" }),
        page.choices.crop && button(t("cropReset"), cropping([page], true), { look: "small" }),
        button(t("cancel"), () => this.#endCrop(), { look: "quiet small" }),
      ),
      hint(t("cropHint")),
    );
    this.#setCropper(cropper.element);
    this.show();
    this.element.scrollIntoView({ block: "nearest" });
    cropper.focus();
  }

  #endCrop() {
    this.#setCropper(undefined);
    this.show();
    this.#crop.focus({ preventScroll: true });
  }

  /** @param {HTMLElement | undefined} cropper */
  #setCropper(cropper) {
    this.#cropper?.remove();
    this.#cropper = cropper;
    if (cropper) this.#stage.element.append(cropper);
    this.#cropBar.hidden = !cropper;
    this.#side.hidden = this.checker.element.hidden = Boolean(cropper);
  }
}

/** @type {(shares: Box, degrees: number) => Box} */
function turnedShares(shares, degrees) {
  return sharesOf(turned(shares, degrees), turned(WHOLE, degrees));
}
