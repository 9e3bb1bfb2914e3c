/** The stack: a chip for each page, and how far reading has got. */

import { h, keyedList, setText } from "../kit.js";
import { ARROWS } from "./cropper.js";
import { reveal } from "./grid.js";
import { t } from "./strings.js";
import { summaryOf, titleOf, toneOf } from "./summary.js";

/** @typedef {import("./page.js").Page} Page */

/**
 * @param {import("./album.js").Album} album
 * @param {(page: Page) => void} select
 */
export function createPageList(album, select) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const [step] = ARROWS[event.key] ?? [];
    const next = step && album.page && album.pages[album.pages.indexOf(album.page) + step];
    if (!next) return;
    event.preventDefault();
    select(next);
  };
  const chips = h("div", { class: "chips", role: "toolbar", "aria-label": t("pages"), onkeydown });
  const bar = h("progress", { "aria-label": t("reading") });
  const tally = h("p", { class: "muted small" });
  const element = h("div", { class: "pages" }, chips, h("div", { class: "tally" }, tally, bar));
  /** @type {Element | null} */
  let revealed = null;

  const showChips = keyedList(chips, {
    make(/** @type {Page} */ page) {
      const name = h("span");
      const chip = h("button", { type: "button", onclick: () => select(page) }, name);
      /** @type {unknown[]} */
      let shown = [];
      const update = () => {
        const isCurrent = page === album.page;
        const now = [isCurrent, page.sheet, page.result, page.count];
        if (now.every((part, index) => part === shown[index])) return;
        shown = now;
        setText(name, page.number > 1 ? `${page.number}` : titleOf(page));
        chip.dataset.badge = `${page.doubts || (page.result?.error ? "!" : "")}`;
        const title = `${titleOf(page)}: ${summaryOf(page)}`;
        const state = { ariaCurrent: `${isCurrent}`, tabIndex: isCurrent ? 0 : -1 };
        Object.assign(chip, { className: `chip ${toneOf(page)}`, title, ariaLabel: title, ...state });
      };
      return { element: chip, update };
    },
  });

  function show() {
    const { pages } = album;
    const done = pages.filter((page) => page.result).length;
    const failed = pages.filter((page) => page.result?.error).length;
    element.hidden = pages.length < 2;
    showChips(pages);
    Object.assign(bar, { max: pages.length || 1, value: done, hidden: done === pages.length });
    const count = pages.length;
    setText(tally, t(failed ? "progressFailed" : "progress", { done: done - failed, failed, count }));
    const current = /** @type {HTMLElement | null} */ (chips.querySelector("[aria-current=true]"));
    if (!current || current === revealed) return;
    revealed = current;
    reveal(current, chips);
    if (chips.contains(document.activeElement)) current.focus({ preventScroll: true });
  }
  return { element, show };
}
