/** The panel in which examples are drawn: choose a symbol, draw it, add it. */

import { announce, h } from "../kit.js";
import { addExample, attempt } from "./edits.js";
import { button, bySymbol, refill, symbolText } from "./parts.js";
import { askSymbol } from "./set-dialogs.js";
import { examplesWanted } from "./starters.js";
import { t } from "./strings.js";

/** @typedef {import("../../runtime/store.js").StoredSet} StoredSet */

/** More keys than this are reached by name, through “Add a symbol”. */
const MOST_KEYS = 120;

/** What is half done outlives the panel, which a change of language rebuilds. */
const draft = {
  /** @type {Map<string, string>} the chosen symbol, by set */
  labels: new Map(),
  /** @type {import("../../element/geometry.js").Stroke[]} */
  strokes: [],
};

/**
 * @param {StoredSet} set
 * @returns {import("./parts.js").Panel}
 */
export function lessonPanel(set) {
  const keys = h("div", { class: "keys", role: "group", "aria-label": t("symbols") });
  const prompt = h("p", { class: "muted small" });
  const pad = /** @type {import("../../element/ink-digit.js").InkDigit} */ (
    h("ink-digit", { id: "lesson-pad", "ink-only": true, "aria-label": t("lessonPad"), onink: showPrompt })
  );
  const add = button(t("addExample"), () => attempt(addDrawing), { look: "primary", picture: "plus" });
  const chosen = () => draft.labels.get(set.name);

  /** @param {string | undefined} label */
  function choose(label) {
    if (label !== undefined) draft.labels.set(set.name, label);
    showKeys();
  }

  /** The first symbol that lacks examples. */
  function nextInNeed() {
    return [...bySymbol(set)].find(([label, drawn]) => drawn.length < examplesWanted(set, label))?.[0];
  }

  async function addDrawing() {
    const [label, { strokes }] = [chosen(), pad];
    if (label === undefined || !strokes.length) return;
    const n = (bySymbol(set).get(label)?.length ?? 0) + 1;
    pad.clear();
    try {
      await addExample(set, { label, strokes });
    } catch (error) {
      if (!pad.strokes.length) pad.strokes = strokes;
      throw error;
    }
    announce(t("exampleAdded", { label, n }));
    const isDone = n === examplesWanted(set, label) && label === chosen();
    if (isDone) choose([...bySymbol(set)].find(([each, drawn]) => each !== label && !drawn.length)?.[0]);
  }

  /** @param {[string, unknown[]]} group */
  function key([label, { length: n }]) {
    const share = Math.min(1, n / examplesWanted(set, label));
    return h(
      "button",
      {
        type: "button",
        class: share === 1 ? "key done" : "key",
        style: { "--share": `${share}` },
        "data-key": label,
        "aria-pressed": `${label === chosen()}`,
        onclick: () => choose(label),
      },
      symbolText(label),
      h("span", { class: "visually-hidden" }, ` ${t("exampleCount", { n })}`),
    );
  }

  function showKeys() {
    const groups = [...bySymbol(set)].filter(([label], index) => index < MOST_KEYS || label === chosen());
    const more = button(t("addSymbol"), async () => choose(await askSymbol(set)), {
      look: "quiet small",
      picture: "plus",
    });
    refill(keys, groups.map(key), set.base !== "roman" && more);
    showPrompt();
  }

  function showPrompt() {
    const label = chosen();
    draft.strokes = pad.strokes;
    add.disabled = label === undefined || !draft.strokes.length;
    pad.setAttribute("placeholder", label === undefined ? t("symbolFirst") : t("draw", { label }));
    const n = label === undefined ? 0 : (bySymbol(set).get(label)?.length ?? 0);
    const wanted = examplesWanted(set, label ?? "");
    prompt.textContent =
      label === undefined ? "" : t(n < wanted ? "progress" : "enough", { label, n, wanted });
  }

  pad.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !(event.composedPath()[0] instanceof HTMLButtonElement)) add.click();
  });
  if (draft.strokes.length) pad.strokes = draft.strokes;

  const footer = h("div", { class: "row spread footer" }, prompt, add);
  return {
    element: h("section", { class: "card stack lesson" }, h("h3", null, t("lesson")), keys, pad, footer),
    update(latest) {
      set = latest;
      const labels = [...bySymbol(set).keys()];
      if (labels.includes(chosen() ?? "")) return showKeys();
      draft.labels.delete(set.name);
      choose(nextInNeed() ?? labels[0]);
    },
  };
}
