/** The Teach view: the sets on this device, and the one that is open. */

import { getSet, listSets, storageProblem, watchSets } from "../../runtime/store.js";
import { button, h, hint, keyedList, preferences, viewHeader } from "../kit.js";
import { beginnings } from "./beginnings.js";
import { setEditor } from "./editor.js";
import { importFile } from "./import.js";
import { attempt } from "./parts.js";
import { t } from "./strings.js";

/** @type {string | null | undefined} the open set; null while a new one is being chosen */
let openName = preferences.get("teach.open");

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
  const keeping = hint();
  /** @type {{name: string, panel: import("./parts.js").Panel} | undefined} */
  let editor;
  let latestRefresh = 0;
  let unwatch = () => {};

  /** @param {string | null} name */
  function open(name) {
    openName = name;
    if (name !== null) preferences.set("teach.open", name);
    scrollTo(0, 0);
    refresh();
  }

  async function refresh() {
    const turn = ++latestRefresh;
    const names = await listSets();
    const name = openName === null ? undefined : (names.find((each) => each === openName) ?? names[0]);
    const set = name === undefined ? undefined : await getSet(name);
    const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
    if (turn !== latestRefresh) return;

    shelf.show(names, set?.name);
    const problem = storageProblem();
    warning.hidden = !problem;
    warning.textContent = problem && t(`storage.${problem}`);
    keeping.textContent = problem ? "" : t(isPersistent || !set ? "kept" : "keptLoosely");
    if (!set || editor?.name !== set.name) {
      editor?.panel.close?.();
      editor = set && { name: set.name, panel: setEditor(set, app, open) };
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
  container.append(header, warning, shelf.element, importer.element, stage, keeping);
  return { show, hide, unmount: hide, openFiles: importer.importAll };
}

/**
 * @param {(name: string | null) => void} open
 * @param {() => void} pickFile
 */
function shelfOfSets(open, pickFile) {
  /** @type {string | undefined} */
  let current;
  const tabs = h("div", { class: "row", role: "group", "aria-label": t("sets") });
  const showTabs = keyedList(tabs, {
    make(/** @type {string} */ name) {
      const tab = h(
        "button",
        { type: "button", class: "set-tab", onclick: () => open(name) },
        h("bdi", null, name),
      );
      return { element: tab, update: () => tab.setAttribute("aria-pressed", `${name === current}`) };
    },
  });
  const actions = [
    button(t("newSet"), () => open(null), { look: "quiet small", icon: "plus" }),
    button(t("import"), pickFile, { look: "quiet small", icon: "upload" }),
  ];
  const element = h("div", { class: "row spread", hidden: true }, tabs, h("div", { class: "row" }, actions));
  return {
    element,
    /** @type {(names: string[], name: string | undefined) => void} */
    show(names, name) {
      current = name;
      element.hidden = !names.length;
      showTabs(names);
    },
  };
}

/**
 * A file picker, which shows itself only as progress: a large set takes seconds.
 * @param {(name: string) => void} open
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
        const name = await importFile(file);
        if (name !== undefined) open(name);
      });
      element.hidden = true;
    }
  }

  return { element, importAll, pick: () => picker.click() };
}
