/** The Teach view: the sets on this device, and the one that is open. */

import { getSet, listSets, storageProblem, watchSets } from "../../runtime/store.js";
import { h, icon, preferences, viewHeader } from "../kit.js";
import { setEditor } from "./editor.js";
import { attempt, newHeader, save } from "./edits.js";
import { importFile } from "./import.js";
import { button, refill } from "./parts.js";
import { askSettings } from "./set-dialogs.js";
import { starters } from "./starters.js";
import { t } from "./strings.js";

/** @type {string | null | undefined} the open set; null while a new one is being chosen */
let openName = preferences.get("teach.open");

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const shelf = h("div", { class: "row spread shelf" });
  const warning = h("p", { class: "notice doubt", hidden: true });
  const stage = h("div");
  const keeping = h("p", { class: "muted small" });
  const picker = h("input", { type: "file", accept: ".json,application/json", multiple: true, hidden: true });
  /** @type {{name: string, panel: import("./parts.js").Panel} | undefined} */
  let editor;
  let latestRefresh = 0;
  let unwatch = () => {};

  /** @param {string | null | undefined} name undefined changes nothing */
  function open(name) {
    if (name === undefined) return;
    openName = name;
    if (name !== null) preferences.set("teach.open", name);
    scrollTo(0, 0);
    refresh();
  }

  picker.onchange = async () => {
    for (const file of [...(picker.files ?? [])]) await attempt(async () => open(await importFile(file)));
    picker.value = "";
  };

  async function refresh() {
    const turn = ++latestRefresh;
    const names = await listSets();
    const name = openName === null ? undefined : (names.find((each) => each === openName) ?? names[0]);
    const set = name === undefined ? undefined : await getSet(name);
    const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
    if (turn !== latestRefresh) return;

    showShelf(names, set?.name);
    const problem = storageProblem();
    warning.hidden = !problem;
    warning.textContent = problem && t(`storage.${problem}`);
    keeping.textContent = problem ? "" : t(isPersistent || !set ? "kept" : "keptLoosely");
    if (!set || editor?.name !== set.name) {
      editor?.panel.close?.();
      editor = set && { name: set.name, panel: setEditor(set, app, open) };
      refill(stage, editor?.panel.element ?? beginnings(names, open, () => picker.click()));
    }
    if (set) editor?.panel.update(set);
  }

  /** @type {(names: string[], current: string | undefined) => void} */
  function showShelf(names, current) {
    const tabs = names.map((name) => {
      const attributes = { type: "button", class: "set-tab", "data-key": name, onclick: () => open(name) };
      return h("button", { ...attributes, "aria-pressed": `${name === current}` }, h("bdi", null, name));
    });
    const look = "quiet small";
    shelf.hidden = !names.length;
    refill(
      shelf,
      h("div", { class: "row", role: "group", "aria-label": t("sets") }, tabs),
      h(
        "div",
        { class: "row" },
        button(t("newSet"), () => open(null), { look, picture: "plus" }),
        button(t("import"), () => picker.click(), { look, picture: "upload" }),
      ),
    );
  }

  function hide() {
    unwatch();
    latestRefresh += 1;
    editor?.panel.close?.();
  }

  container.append(viewHeader(t("title"), t("intro")), warning, shelf, stage, keeping, picker);
  return {
    show() {
      unwatch();
      unwatch = watchSets(refresh);
      refresh();
    },
    hide,
    unmount: hide,
  };
}

/**
 * The ways to begin a set.
 * @param {string[]} names of the sets there are
 * @param {(name: string | undefined) => void} open
 * @param {() => void} pickFile
 */
function beginnings(names, open, pickFile) {
  /** @type {(sample: string | Node, title: string, detail: string, onclick: () => unknown) => HTMLElement} */
  const card = (sample, title, detail, onclick) =>
    h(
      "button",
      { type: "button", class: "card starter", onclick },
      h("span", { class: "sample", "aria-hidden": "true" }, sample),
      h("strong", null, title),
      h("span", { class: "muted small" }, detail),
    );
  const ready = starters().map((plan, index) =>
    card(plan.symbols?.slice(0, 5).join(" ") ?? "", plan.name, t(`starter.${index}`), async () => {
      if (!names.includes(plan.name)) await save({ header: newHeader(plan) });
      open(plan.name);
    }),
  );
  const own = card("% € → ♥", t("ownSymbols"), t("starter.own"), async () =>
    open((await askSettings())?.name),
  );
  return h(
    "div",
    { class: "starters" },
    ready,
    own,
    card(icon("upload"), t("fromFile"), t("starter.file"), pickFile),
  );
}
