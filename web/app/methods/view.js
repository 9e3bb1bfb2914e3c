/** The Methods view: compare the models, look inside them, and train the Roman numeral network. */

import { h, viewHeader } from "../kit.js";
import { comparison } from "./compare.js";
import { insideView } from "./inside.js";
import { noiseLab } from "./lab.js";
import { t } from "./strings.js";

/** @typedef {import("../../inkdigit.js").Stroke} Stroke */
/** @typedef {{element: HTMLElement, update: (strokes: Stroke[]) => void, close?: () => void}} Page */

/** Every model reads the drawing again and again to be timed, so a pageful is not brought over. */
const MOST_STROKES_ADOPTED = 40;
const POINTS_IN_AN_ARC = 25;

/** The drawing outlives the view, which is rebuilt when the language changes. It begins as a 3. */
let strokes = [[...arc([2, -26], [24, 22], [-150, 90]), ...arc([0, 22], [29, 26], [-90, 150])]];
let isExample = true;
/** The main pad's drawing as it last was, so that it replaces ours only when it is new. */
let adopted = "";

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const pad = h("ink-digit", { "ink-only": true, "aria-label": t("pad"), placeholder: t("padHint") });
  /** @type {Record<string, Page>} */
  const pages = { compare: comparison(app), inside: insideView(), lab: noiseLab() };
  const links = Object.keys(pages).map((name) => h("a", { href: `#/methods/${name}` }, t(name)));
  const bench = h("div", { class: "bench" }, pad, pages.compare.element, pages.inside.element);
  const tabs = h("nav", { class: "pages", "aria-label": t("title") }, links);
  container.append(viewHeader(t("title"), t("intro")), tabs, bench, pages.lab.element);

  let current = pages.compare;
  pad.strokes = strokes;
  pad.addEventListener("ink", () => {
    strokes = pad.strokes;
    current.update(strokes);
  });
  // The example makes way for the first stroke, which would otherwise be written over it.
  const dropExample = () => {
    if (isExample) pad.clear();
    isExample = false;
  };
  pad.addEventListener("pointerdown", dropExample, { capture: true });

  return {
    show(rest) {
      current = Object.hasOwn(pages, rest) ? pages[rest] : pages.compare;
      for (const [index, page] of Object.values(pages).entries()) {
        page.element.hidden = page !== current;
        links[index].ariaCurrent = page === current ? "page" : "false";
      }
      bench.hidden = current === pages.lab;
      const written = newlyWritten(app);
      isExample &&= !written;
      if (written) pad.strokes = written;
      else current.update(strokes);
    },
    unmount() {
      for (const page of Object.values(pages)) page.close?.();
    },
  };
}

/**
 * What is on the main pad, if it is digits and has not been brought over before.
 * @param {import("../app.js").App} app
 */
function newlyWritten({ pad: { strokes: written }, alphabet }) {
  if (alphabet !== "digits" || written.length === 0 || written.length > MOST_STROKES_ADOPTED)
    return undefined;
  const before = adopted;
  adopted = JSON.stringify(written);
  return adopted === before ? undefined : written;
}

/** @type {(centre: number[], radii: number[], degrees: number[]) => Stroke} points along part of an ellipse */
function arc([x, y], [across, down], [from, to]) {
  return Array.from({ length: POINTS_IN_AN_ARC }, (_, step) => {
    const angle = ((from + ((to - from) * step) / (POINTS_IN_AN_ARC - 1)) * Math.PI) / 180;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  });
}
