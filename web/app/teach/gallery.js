/** Every example, by symbol, to be looked at, relabelled or deleted. */

import {
  button,
  h,
  hint,
  iconButton,
  keyedList,
  pixelsThumbnail,
  setText,
  strokesThumbnail,
} from "../kit.js";
import { ask, textField } from "./dialog.js";
import { changeSet, relabel } from "./edits.js";
import { attempt, bySymbol, card, symbolText, undoable } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */
/** @typedef {import("./score.js").Misread} Misread */
/** @typedef {[label: string, examples: Example[]]} Group */
/** @typedef {[index: number, example: Example]} Numbered */

/** Only so many show until more are asked for, so that a set of any size opens at once. */
const ROWS = { atFirst: 20, more: 40, perFrame: 2 };
const TILES = { atFirst: 20, more: 100, perFrame: 25 };
const MORE = { look: "quiet small", "data-repeats": true };
const MOST_KEYS = 60;

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @returns {import("./parts.js").Panel & {mark: (misread: Misread) => void}}
 */
export function galleryPanel(set) {
  /** @type {Set<string>} ids */
  const selected = new Set();
  /** @type {Misread} */
  let misread = new Map();
  let rowLimit = ROWS.atFirst;

  const rows = h("ul", { class: "rows" });
  const showRows = keyedList(rows, { keyOf: ([label]) => label, make: row, perFrame: ROWS.perFrame });
  const moreRows = button("", showMoreRows, MORE);
  const count = h("span", { role: "status" });
  const actions = h(
    "div",
    { class: "row selection" },
    count,
    button(t("relabel"), () => askLabel(selection()), { look: "small" }),
    button(t("delete"), () => remove(selection()), { look: "small danger" }),
    iconButton("close", t("selectNone"), selectNone),
  );
  const element = card("gallery", t("examples"), hint(t("examplesHint")), rows, moreRows, actions);

  function selection() {
    return set.examples.filter(({ id }) => selected.has(id));
  }

  /** @param {string} id */
  function toggle(id) {
    if (!selected.delete(id)) selected.add(id);
    render();
  }

  function selectNone() {
    selected.clear();
    render();
  }

  function showMoreRows() {
    rowLimit += ROWS.more;
    render();
  }

  /** @type {(examples: Example[], symbol?: string) => Promise<void>} */
  function remove(examples, symbol) {
    return attempt(async () => {
      const undo = await changeSet(set, { remove: examples, unlist: symbol ? [symbol] : [] });
      undoable(t(symbol ? "symbolDeleted" : "examplesDeleted", { n: examples.length, label: symbol }), undo);
    });
  }

  /** @param {Example[]} examples */
  function askLabel(examples) {
    return ask({
      title: t("relabelTitle", { n: examples.length }),
      body: labelPicker([...bySymbol(set).keys()], examples[0].label),
      accept: t("relabel"),
      async act({ label }) {
        const undo = await relabel(set, examples, label);
        undoable(t("relabelled", { n: examples.length, label }), undo);
        selectNone();
      },
    });
  }

  /** @param {Group} group */
  function row([label]) {
    let limit = TILES.atFirst;
    const examples = () => bySymbol(set).get(label) ?? [];
    const list = h("span", { class: "contents" });
    const showTiles = keyedList(list, { keyOf: ([, { id }]) => id, make: tile, perFrame: TILES.perFrame });
    const older = button("", showOlder, MORE);
    const noneYet = hint(t("noneYet"));

    function showOlder() {
      limit += TILES.more;
      update();
    }

    function update() {
      const all = [...examples().entries()];
      const visible = all.filter(([index, { id }]) => index >= all.length - limit || misread.has(id));
      setText(older, t("older", { n: all.length - visible.length }));
      older.hidden = visible.length === all.length;
      noneYet.hidden = all.length > 0;
      showTiles(visible);
    }

    const tiles = h("div", { class: "tiles" }, older, list, noneYet);
    const removal = iconButton("trash", t("deleteSymbol", { label }), () => remove(examples(), label));
    return { element: h("li", null, symbolText(label), tiles, removal), update };
  }

  /** @param {Numbered} numbered */
  function tile([, { id, label, strokes, pixels }]) {
    const picture = strokes ? strokesThumbnail(strokes) : pixels && pixelsThumbnail(pixels);
    const element = h("button", { type: "button", class: "tile", onclick: () => toggle(id) }, picture);
    /** @param {Numbered} numbered */
    const update = ([index]) => {
      const doubt = doubtAbout(misread.get(id));
      element.classList.toggle("misread", doubt !== "");
      element.title = doubt;
      element.ariaLabel = `${t("exampleName", { label, position: index + 1 })} ${doubt}`.trim();
      element.ariaPressed = `${selected.has(id)}`;
    };
    return { element, update };
  }

  function render() {
    const groups = [...bySymbol(set)];
    element.hidden = groups.length === 0;
    showRows(groups.slice(0, rowLimit));
    setText(moreRows, t("moreSymbols", { n: groups.length - rowLimit }));
    moreRows.hidden = groups.length <= rowLimit;
    const { length: n } = selection();
    setText(count, t("selected", { n }));
    actions.hidden = n === 0;
  }

  return {
    element,
    update(latest) {
      set = latest;
      render();
    },
    mark(found) {
      misread = found;
      render();
    },
  };
}

/**
 * A field for a label, and a key for each that the set has.
 * @param {string[]} labels
 * @param {string} placeholder
 */
function labelPicker(labels, placeholder) {
  const field = textField(t("label"), { name: "label", required: true, placeholder });
  const input = /** @type {HTMLInputElement} */ (field.querySelector("input"));
  const pick = (/** @type {string} */ label) => {
    input.value = label;
    input.form?.requestSubmit();
  };
  const keys = labels.slice(0, MOST_KEYS).map((label) => button(symbolText(label), () => pick(label)));
  return [field, h("div", { class: "row", role: "group", "aria-label": t("ownLabels") }, keys)];
}

/** @param {string | null | undefined} takenFor undefined if the example passed the self-test */
function doubtAbout(takenFor) {
  if (takenFor === undefined) return "";
  return t(takenFor === null ? "takenForNothing" : "takenFor", { takenFor });
}
