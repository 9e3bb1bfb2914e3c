/** Every example, by symbol, to be looked at, relabelled or deleted. */

import { h, iconButton, inkThumbnail, toast } from "../kit.js";
import { ask, textField } from "./dialog.js";
import { attempt, relabel, removeExamples } from "./edits.js";
import { button, bySymbol, refill, symbolText } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").Example} Example */

/** Rows, and examples in a row, come this many at a time, so that a set of any size opens at once. */
const PAGE = 20;

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @returns {import("./parts.js").Panel & {mark: (misread: Map<string, string | null>) => void}}
 */
export function galleryPanel(set) {
  const rows = h("ul", { class: "rows" });
  const actions = h("div", { class: "row selection" });
  /** @type {Set<string>} */
  const selected = new Set();
  /** @type {Map<string, number>} */
  const shown = new Map();
  let rowsShown = PAGE;
  /** @type {Map<string, string | null>} what the examples that fail the self-test were taken for, by id */
  let misread = new Map();

  /** @type {(examples: Example[], symbol?: string) => Promise<void>} */
  const remove = (examples, symbol) =>
    attempt(async () => {
      const undo = await removeExamples(set, examples, symbol);
      toast(t(symbol ? "symbolDeleted" : "examplesDeleted", { n: examples.length, label: symbol }), { undo });
    });

  /** @param {Example[]} examples */
  const askLabel = (examples) =>
    ask({
      title: t("relabelTitle", { n: examples.length }),
      body: [textField(t("label"), { name: "label", required: true, placeholder: examples[0].label })],
      accept: t("relabel"),
      act: async ({ label }) => {
        const undo = await relabel(set, examples, label);
        toast(t("relabelled", { n: examples.length, label }), { undo });
        select(() => selected.clear());
      },
    });

  /** @param {() => unknown} change */
  function select(change) {
    change();
    render();
  }

  /** @type {(example: Example, position: number) => HTMLElement} */
  function tile(example, position) {
    const { id, label, strokes, pixels } = example;
    const takenFor = misread.get(id);
    const name = t("exampleName", { label, position });
    const doubt =
      takenFor === undefined ? "" : t(takenFor === null ? "takenForNothing" : "takenFor", { takenFor });
    const attributes = {
      type: "button",
      class: doubt ? "tile misread" : "tile",
      title: doubt || null,
      "data-key": id,
      "aria-label": `${name} ${doubt}`.trim(),
      "aria-pressed": `${selected.has(id)}`,
      onclick: () => select(() => selected.delete(id) || selected.add(id)),
    };
    return h("button", attributes, strokes ? inkThumbnail(strokes) : pixels && pixelThumbnail(pixels));
  }

  /** @param {[string, Example[]]} group */
  function row([label, examples]) {
    const limit = shown.get(label) ?? PAGE;
    const visible = [...examples.entries()].filter(
      ([at, { id }]) => at >= examples.length - limit || misread.has(id),
    );
    const hidden = examples.length - visible.length;
    const showMore = () => select(() => shown.set(label, limit + 5 * PAGE));
    return h(
      "li",
      null,
      symbolText(label),
      h(
        "div",
        { class: "tiles" },
        hidden > 0 && button(t("older", { n: hidden }), showMore, { look: "quiet small" }),
        visible.map(([at, example]) => tile(example, at + 1)),
        !examples.length && h("span", { class: "muted small" }, t("noneYet")),
      ),
      iconButton("trash", t("deleteSymbol", { label }), () => remove(examples, label)),
    );
  }

  function render() {
    const groups = [...bySymbol(set)];
    const showMore = () => select(() => (rowsShown += 2 * PAGE));
    const more = button(t("moreSymbols", { n: groups.length - rowsShown }), showMore, {
      look: "quiet small",
    });
    refill(rows, groups.slice(0, rowsShown).map(row), groups.length > rowsShown && h("li", null, more));

    const chosen = set.examples.filter(({ id }) => selected.has(id));
    actions.hidden = !chosen.length;
    refill(
      actions,
      h("span", { role: "status" }, t("selected", { n: chosen.length })),
      button(t("relabel"), () => askLabel(chosen), { look: "small" }),
      button(t("delete"), () => remove(chosen), { look: "small danger" }),
      iconButton("close", t("selectNone"), () => select(() => selected.clear())),
    );
  }

  const heading = [h("h3", null, t("examples")), h("p", { class: "muted small" }, t("examplesHint"))];
  const element = h("section", { class: "card stack gallery" }, h("div", null, heading), rows, actions);
  return {
    element,
    update(latest) {
      set = latest;
      element.hidden = !bySymbol(set).size;
      render();
    },
    mark(found) {
      misread = found;
      render();
    },
  };
}

/** @param {NonNullable<Example["pixels"]>} pixels */
function pixelThumbnail({ width, height, ink }) {
  const canvas = h("canvas", { class: "thumbnail from-picture", width, height });
  const image = new ImageData(width, height);
  for (const [index, level] of [...atob(ink)].entries()) image.data[4 * index + 3] = level.charCodeAt(0);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
