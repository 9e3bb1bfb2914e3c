/** The Teach view: the sets on this device, and the one that is open. */

import { getSet, listSets, storageProblem, watchSets } from "../../runtime/store.js";
import { button, h, keyedList, modelInUse, preferences, viewHeader } from "../kit.js";
import { beginnings } from "./beginnings.js";
import { setEditor } from "./editor.js";
import { importFile } from "./import.js";
import { keepingNotice } from "./keeping.js";
import { attempt } from "./parts.js";
import { t } from "./strings.js";

/** @typedef {{id: string, name: string}} Listed */

/** @type {string | null | undefined} the open set's id; null while a new one is being chosen */
let openId = preferences.get("teach.open");

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const importer = fileImporter(open);
  const shelf = shelfOfSets(open, importer.pick);
  const warning = h("p", { class: "notice doubt", hidden: true });
  const stage = h("div");
  const keeping = keepingNotice(app);
  /** @type {{id: string, panel: import("./parts.js").Panel} | undefined} */
  let editor;
  let latestRefresh = 0;
  let unwatch = () => {};

  /** @param {string | null} id */
  function open(id) {
    openId = id;
    if (id !== null) preferences.set("teach.open", id);
    scrollTo(0, 0);
    refresh();
  }

  async function refresh() {
    const turn = ++latestRefresh;
    const sets = await listSets();
    const chosen = openId === null ? undefined : (sets.find(({ id }) => id === openId) ?? sets[0]);
    const set = chosen && (await getSet(chosen.id));
    const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
    if (turn !== latestRefresh) return;

    shelf.show(sets, set?.id);
    const problem = storageProblem();
    warning.hidden = !problem;
    warning.textContent = problem && t(`storage.${problem}`);
    keeping.show(set, { isStored: !problem, isPersistent });
    if (!set || editor?.id !== set.id) {
      editor?.panel.close?.();
      editor = set && { id: set.id, panel: setEditor(set, app) };
      stage.replaceChildren(editor?.panel.element ?? beginnings(open, importer.pick));
    }
    if (set) editor?.panel.update(set);
  }

  function show() {
    unwatch();
    unwatch = watchSets(refresh);
    refresh();
  }

  function hide() {
    unwatch();
    latestRefresh += 1;
    editor?.panel.close?.();
  }

  const header = viewHeader(t("title"), t("intro"));
  container.append(header, modelInUse(app), warning, shelf.element, importer.element, stage, keeping.element);
  return { show, hide, unmount: hide, openFiles: importer.importAll };
}

/**
 * @param {(id: string | null) => void} open
 * @param {() => void} pickFile
 */
function shelfOfSets(open, pickFile) {
  /** @type {string | undefined} */
  let current;
  const tabs = h("div", { class: "row", role: "group", "aria-label": t("sets") });
  const showTabs = keyedList(tabs, {
    keyOf: (/** @type {Listed} */ { id, name }) => `${id} ${name}`,
    make({ id, name }) {
      const onclick = () => open(id);
      const tab = h("button", { type: "button", class: "set-tab", onclick }, h("bdi", null, name));
      return { element: tab, update: () => tab.setAttribute("aria-pressed", `${id === current}`) };
    },
  });
  const actions = [
    button(t("newSet"), () => open(null), { look: "quiet small", icon: "plus" }),
    button(t("import"), pickFile, { look: "quiet small", icon: "upload" }),
  ];
  const element = h("div", { class: "row spread", hidden: true }, tabs, h("div", { class: "row" }, actions));
  return {
    element,
    /** @type {(sets: Listed[], id: string | undefined) => void} */
    show(sets, id) {
      current = id;
      element.hidden = !sets.length;
      showTabs(sets);
    },
  };
}

/**
 * A file picker, which shows itself only as progress: a large set takes seconds.
 * @param {(id: string) => void} open
 */
function fileImporter(open) {
  const status = h("span", { role: "status" });
  const picker = h("input", { type: "file", accept: ".json,application/json", multiple: true, hidden: true });
  const bar = h("progress", { "aria-label": t("import") });
  const element = h("div", { class: "field", hidden: true }, status, bar, picker);
  picker.onchange = () => {
    importAll([...(picker.files ?? [])]);
    picker.value = "";
  };

  /** @param {File[]} files */
  async function importAll(files) {
    for (const file of files) {
      element.hidden = false;
      status.textContent = t("importing", { file: file.name });
      await attempt(async () => {
        const id = await importFile(file);
        if (id !== undefined) open(id);
      });
      element.hidden = true;
    }
  }

  return { element, importAll, pick: () => picker.click() };
}
