/** The self-test: each example read as if it had not been taught. */

import { call } from "../../runtime/client.js";
import { modelOf } from "../../runtime/store-names.js";
import { h, hint, live } from "../kit.js";
import { bySymbol, card, symbolText } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */
/** @typedef {Map<string, string | null>} Misread what each example that fails was taken for, by id */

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
 * @param {StoredSet} set
 * @param {(misread: Misread) => void} onscore
 * @returns {import("./parts.js").Panel}
 */
export function scorePanel(set, onscore) {
  const body = live("stack", (signal) => selfTest(set, signal, onscore));
  return {
    element: card("score", t("score"), body.element),
    update(latest) {
      set = latest;
      body.refresh();
    },
    close: body.cancel,
  };
}

/** @type {(set: StoredSet, signal: AbortSignal, onscore: (misread: Misread) => void) => Promise<Node[]>} */
async function selfTest(set, signal, onscore) {
  const testable = testablePlaces(set);
  const examples = evenSample(testable).map((place) => ({ ...set.examples[place], place }));
  if (!examples.length) {
    onscore(new Map());
    return [h("p", { class: "muted" }, t("scoreNeeds"))];
  }
  /** @type {Score} */
  const score = await call("teach.score", { model: modelOf(set), examples }, { signal });
  onscore(new Map(score.misread.map(([place, takenFor]) => [set.examples[place].id, takenFor])));
  const caveats = set.method === "bp" ? [hint(t("scoreByNeighbours"))] : [];
  return [...describe(score, examples.length, testable.length), ...caveats];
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
  const share = `${Math.floor((100 * right) / tested)}%`;
  const chips = confusions.slice(0, MOST_CONFUSIONS).map(([label, takenFor, n]) => {
    const answer = takenFor === null ? t("nothingTaught") : symbolText(takenFor);
    return h("li", { class: "chip doubt" }, symbolText(label), ` ${t("readAs")} `, answer, ` ×${n}`);
  });
  return [
    h("p", { class: "figure", hidden: tested < FEWEST_FOR_A_PERCENTAGE }, share),
    hint(t(tested < testable ? "scoreSampled" : "scoreMethod", { right, tested, testable })),
    chips.length
      ? h("ul", { class: "row confusions", "aria-label": t("confusions") }, chips)
      : h("p", null, t("noConfusions")),
  ];
}
