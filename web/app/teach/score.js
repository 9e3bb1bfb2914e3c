/** The self-test: each example read as if it had not been taught. */

import { call } from "../../runtime/client.js";
import { h } from "../kit.js";
import { STORED } from "./hooks.js";
import { bySymbol, causeOf, refill, symbolText } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/**
 * @typedef {object} Score
 * @property {[place: number, takenFor: string | null][]} misread
 * @property {[label: string, takenFor: string | null, count: number][]} confusions
 */

const MOST_CONFUSIONS = 6;
/** A larger set is tested on an even sample, which keeps the score quick. */
const MOST_TESTED = 300;
const FEWEST_FOR_A_PERCENTAGE = 4;

/**
 * @param {(misread: Map<string, string | null>) => void} onscore
 * @returns {import("./parts.js").Panel}
 */
export function scorePanel(onscore) {
  const body = h("div", { class: "stack" });
  let running = new AbortController();

  /** @param {StoredSet} set */
  async function update(set) {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    const testable = testablePlaces(set);
    const examples = evenSample(testable).map((place) => ({ ...set.examples[place], place }));
    if (!examples.length) {
      onscore(new Map());
      return refill(body, h("p", { class: "muted" }, t("scoreNeeds")));
    }
    if (!body.querySelector(".figure")) refill(body, h("progress", { "aria-label": t("scoring") }));
    body.setAttribute("aria-busy", "true");
    try {
      /** @type {Score} */
      const score = await call("teach.score", { model: STORED + set.name, examples }, { signal });
      const caveat = set.method === "bp" && h("p", { class: "muted small" }, t("scoreByNeighbours"));
      refill(body, describe(score, examples.length, testable.length), caveat);
      onscore(new Map(score.misread.map(([place, takenFor]) => [set.examples[place].id, takenFor])));
    } catch (error) {
      if (!signal.aborted) refill(body, h("p", { class: "notice error" }, causeOf(error)));
    }
    if (!signal.aborted) body.removeAttribute("aria-busy");
  }

  return {
    element: h("section", { class: "card stack score" }, h("h3", null, t("score")), body),
    update,
    close: () => running.abort(),
  };
}

/**
 * An example can be tested only if its symbol has another.
 * @param {StoredSet} set
 */
function testablePlaces(set) {
  const groups = bySymbol(set);
  return [...set.examples.keys()].filter((place) => groups.get(set.examples[place].label)?.length !== 1);
}

/** @param {number[]} places */
function evenSample(places) {
  const count = Math.min(places.length, MOST_TESTED);
  return Array.from({ length: count }, (_, index) => places[Math.floor((index * places.length) / count)]);
}

/**
 * @param {Score} score
 * @param {number} tested
 * @param {number} testable
 */
function describe({ misread, confusions }, tested, testable) {
  const right = tested - misread.length;
  const rows = confusions.slice(0, MOST_CONFUSIONS).map(([label, takenFor, n]) => {
    const answer = takenFor === null ? t("nothingTaught") : symbolText(takenFor);
    return h("li", { class: "chip doubt" }, symbolText(label), ` ${t("readAs")} `, answer, ` ×${n}`);
  });
  const method = t(tested < testable ? "scoreSampled" : "scoreMethod", { right, tested, testable });
  return [
    h(
      "p",
      { class: "figure", hidden: tested < FEWEST_FOR_A_PERCENTAGE },
      `${Math.floor((100 * right) / tested)}%`,
    ),
    h("p", { class: "muted small" }, method),
    rows.length
      ? h("ul", { class: "row confusions", "aria-label": t("confusions") }, rows)
      : h("p", null, t("noConfusions")),
  ];
}
