/** The Methods view: compare the models, look inside them, and train the Roman numeral network. */

import { h, viewHeader } from "../kit.js";
import { comparison } from "./compare.js";
import { insideView } from "./inside.js";
import { noiseLab } from "./lab.js";
import { t } from "./strings.js";

/** @typedef {import("../../element/geometry.js").Stroke} Stroke */

const PAGES = ["compare", "inside", "lab"];

/** @type {Stroke[]} The drawing outlives the view, which is rebuilt when the language changes. */
let strokes = [[...arc(2, -26, 24, 22, -150, 90), ...arc(0, 22, 29, 26, -90, 150)]];
/** The main pad's drawing as it last was, so that it replaces ours only when it is new. */
let adopted = "[]";

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const pad = /** @type {import("../../element/ink-digit.js").InkDigit} */ (
    h("ink-digit", { "ink-only": true, "aria-label": t("pad"), placeholder: t("padHint") })
  );
  const parts = { compare: comparison(app), inside: insideView() };
  const lab = noiseLab();
  const links = PAGES.map((name) => h("a", { href: `#/methods/${name}` }, t(name)));
  const bench = h("div", { class: "bench" }, pad, parts.compare.element, parts.inside.element);
  container.append(
    viewHeader(t("title"), t("intro")),
    h("nav", { class: "pages", "aria-label": t("title") }, links),
    bench,
    lab.element,
  );

  let page = "";
  const update = () => (page === "compare" || page === "inside") && parts[page].update(strokes);
  pad.addEventListener("ink", () => {
    if (pad.strokes === strokes) return;
    strokes = pad.strokes;
    update();
  });

  return {
    show(rest) {
      page = PAGES.includes(rest) ? rest : "compare";
      PAGES.forEach((name, index) => {
        links[index].setAttribute("aria-current", name === page ? "page" : "false");
      });
      bench.hidden = page === "lab";
      for (const [name, part] of Object.entries({ ...parts, lab })) part.element.hidden = name !== page;
      if (page === "lab") return lab.open();

      const written = JSON.stringify(app.pad.strokes);
      if (written !== adopted && app.alphabet === "digits" && app.pad.strokes.length)
        strokes = app.pad.strokes;
      adopted = written;
      if (JSON.stringify(pad.strokes) !== JSON.stringify(strokes)) pad.strokes = strokes;
      strokes = pad.strokes;
      update();
    },
    unmount() {
      parts.compare.close();
      lab.close();
    },
  };
}

/**
 * Points along part of an ellipse. Two of these make the 3 that is on the pad at first.
 * @param {...number} shape the centre, both radii, and the first and last angle in degrees
 * @returns {Stroke}
 */
function arc(...shape) {
  const [x, y, across, down, from, to] = shape;
  return Array.from({ length: 25 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / 24) * Math.PI) / 180;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  });
}
