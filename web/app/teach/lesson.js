/** The panel in which examples are drawn: choose a symbol, draw it, add it. */

import { announce, button, h, hint, isEnter, keyedList, setText } from "../kit.js";
import { addExample } from "./edits.js";
import { attempt, bySymbol, card, symbolText } from "./parts.js";
import { askSymbol } from "./set-dialogs.js";
import { examplesWanted } from "./starters.js";
import { t } from "./strings.js";

/** More keys than this are reached by name, through “Add a symbol”. */
const MOST_KEYS = 120;

/**
 * What is half done in each set, by its id. It outlives the panel, which a change of language rebuilds.
 * @type {Map<string, {label?: string, strokes: import("../../inkdigit.js").Stroke[]}>}
 */
const drafts = new Map();

/**
 * @param {import("../../runtime/store.js").StoredSet} set
 * @returns {import("./parts.js").Panel}
 */
export function lessonPanel(set) {
  const draft = drafts.get(set.id) ?? { strokes: [] };
  drafts.set(set.id, draft);

  const list = h("span", { class: "contents" });
  const showKeys = keyedList(list, { make: key });
  const more = button(t("addSymbol"), async () => choose(await askSymbol(set)), {
    look: "quiet small",
    icon: "plus",
    hidden: set.base === "roman",
  });
  const keys = h("div", { class: "keys", role: "group", "aria-label": t("symbols") }, list, more);
  const pad = h("ink-digit", { id: "lesson-pad", "ink-only": true, "aria-label": t("lessonPad") });
  const prompt = hint();
  const add = button(t("addExample"), () => attempt(addDrawing), { look: "primary", icon: "plus" });

  const labels = () => [...bySymbol(set).keys()];
  const countOf = (/** @type {string} */ label) => bySymbol(set).get(label)?.length ?? 0;

  /** @param {string | undefined} label undefined leaves the choice as it is */
  function choose(label) {
    draft.label = label ?? draft.label;
    showKeys(labels().filter((each, index) => index < MOST_KEYS || each === draft.label));
    showPrompt();
  }

  async function addDrawing() {
    const { label, strokes } = draft;
    if (label === undefined || !strokes.length) return;
    const n = countOf(label) + 1;
    pad.clear();
    try {
      await addExample(set, { label, strokes });
    } catch (error) {
      if (!pad.strokes.length) pad.strokes = strokes;
      throw error;
    }
    announce(t("exampleAdded", { label, n }));
    const isDone = n === examplesWanted(set, label) && label === draft.label;
    if (isDone) choose(labels().find((each) => each !== label && countOf(each) === 0));
  }

  /** @param {string} label */
  function key(label) {
    const count = h("span", { class: "visually-hidden" });
    const attributes = { type: "button", class: "key", "data-key": label, onclick: () => choose(label) };
    const element = h("button", attributes, symbolText(label), count);
    const update = () => {
      const share = Math.min(1, countOf(label) / examplesWanted(set, label));
      element.classList.toggle("done", share === 1);
      element.style.setProperty("--share", `${share}`);
      element.ariaPressed = `${label === draft.label}`;
      setText(count, ` ${t("exampleCount", { n: countOf(label) })}`);
    };
    return { element, update };
  }

  function showPrompt() {
    const { label } = draft;
    add.disabled = label === undefined || !draft.strokes.length;
    pad.setAttribute("placeholder", label === undefined ? t("symbolFirst") : t("draw", { label }));
    prompt.textContent = label === undefined ? "" : progressOf(label);
  }

  /** @param {string} label */
  function progressOf(label) {
    const [n, wanted] = [countOf(label), examplesWanted(set, label)];
    return t(n < wanted ? "progress" : "enough", { label, n, wanted });
  }

  if (draft.strokes.length) pad.strokes = draft.strokes;
  pad.addEventListener("ink", () => {
    draft.strokes = pad.strokes;
    showPrompt();
  });
  pad.addEventListener("keydown", (event) => {
    if (isEnter(event) && !(event.composedPath()[0] instanceof HTMLButtonElement)) add.click();
  });

  return {
    element: card("lesson", t("lesson"), keys, pad, h("div", { class: "row spread footer" }, prompt, add)),
    update(latest) {
      set = latest;
      if (!bySymbol(set).has(draft.label ?? "")) draft.label = undefined;
      const inNeed = labels().find((label) => countOf(label) < examplesWanted(set, label));
      choose(draft.label ?? inNeed ?? labels()[0]);
    },
  };
}
