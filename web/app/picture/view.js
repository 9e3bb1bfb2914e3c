/** The Picture view: photos and scans in, text out. */

import {
  alphabetSwitch,
  announce,
  button,
  copyText,
  download,
  h,
  hint,
  icon,
  toast,
  viewHeader,
} from "../kit.js";
import { Album } from "./album.js";
import { hasViewfinder, takePhoto } from "./camera.js";
import { Card, summaryOf, warnOfDoubts } from "./card.js";
import { asCsv, asJson, asText } from "./formats.js";
import { t } from "./strings.js";

/** @typedef {import("./entry.js").Entry} Entry */

const album = new Album();

/**
 * @param {HTMLElement} container
 * @param {import("../app.js").App} app
 * @returns {import("../router.js").View}
 */
export function mount(container, app) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {Map<Entry, Card>} */
  const cards = new Map();
  const list = h("div", { class: "stack" });
  const intake = createIntake(container, openFiles);
  const outlet = createOutlet(() => remove(album.entries));
  container.append(
    viewHeader(t("title"), t("intro")),
    h("div", null, alphabetSwitch(app)),
    intake,
    list,
    outlet.element,
  );

  /** @param {File[]} files */
  function openFiles(files) {
    const added = album.add(files);
    for (const entry of added) {
      entry.addEventListener(
        "change",
        () => entry.isWaiting || announce(`${entry.file.name}: ${summaryOf(entry)}`),
      );
    }
    cards.get(added[0])?.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry[]} entries */
  function remove(entries) {
    toast(t("removed"), { undo: album.remove(entries) });
    intake.querySelector("button")?.focus({ preventScroll: true });
  }

  function render() {
    const open = new Set(album.entries);
    for (const [entry, card] of cards) {
      if (!open.has(entry) && cards.delete(entry)) card.dispose();
    }
    for (const [index, entry] of album.entries.entries()) {
      if (cards.has(entry)) continue;
      const card = new Card(entry, app, () => remove([entry]));
      cards.set(entry, card);
      list.insertBefore(card.element, list.children[index] ?? null);
    }
    container.classList.toggle("has-pictures", open.size > 0);
    outlet.update();
  }

  function readAgain() {
    album.readWith(null);
    for (const entry of album.entries) entry.reset();
    if (!container.hidden) album.readWith(app.readOptions);
  }

  album.addEventListener("change", render, { signal });
  app.addEventListener("settings", readAgain, { signal });
  render();
  return {
    openFiles,
    show: () => album.readWith(app.readOptions),
    unmount() {
      listening.abort();
      for (const card of cards.values()) card.dispose();
    },
  };
}

/**
 * The ways in. Dropping and pasting work on every view, so the shell handles those.
 * @param {HTMLElement} container
 * @param {(files: File[]) => void} open
 */
function createIntake(container, open) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    open([...(target.files ?? [])]);
    target.value = "";
  };
  const picker = h("input", { type: "file", hidden: true, multiple: true, accept: "image/*,.txt", onchange });
  const camera = h("input", {
    type: "file",
    hidden: true,
    capture: "environment",
    accept: "image/*",
    onchange,
  });
  const shoot = async () => (hasViewfinder() ? open(await takePhoto(container)) : camera.click());
  return h(
    "div",
    { class: "intake empty-state" },
    icon("picture"),
    h(
      "div",
      { class: "row" },
      button(t("choose"), () => picker.click(), { look: "primary", icon: "upload" }),
      button(t("takePhoto"), shoot, { icon: "camera" }),
    ),
    h("p", { class: "drop-hint muted" }, t("dropHint")),
    hint(t("formats")),
    picker,
    camera,
  );
}

/**
 * The ways out, which wait until every picture has been read.
 * @param {() => void} removeAll
 */
function createOutlet(removeAll) {
  /** @type {(symbol: "copy" | "download", key: string, send: (entries: Entry[]) => unknown) => HTMLButtonElement} */
  const wayOut = (symbol, key, send) => {
    const onclick = async () => {
      await send(album.entries);
      warnOfDoubts(album.entries.reduce((total, entry) => total + entry.doubts, 0));
    };
    return button(t(key), onclick, { look: "small", icon: symbol });
  };
  const ways = [
    wayOut("copy", "copyAll", (entries) => copyText(asText(entries))),
    wayOut("download", "saveCsv", (entries) => download("numbers.csv", asCsv(entries), "text/csv")),
    wayOut("download", "saveJson", (entries) =>
      download("numbers.json", asJson(entries), "application/json"),
    ),
  ];
  const tally = h("span", { class: "muted small" });
  const clear = button(t("removeAll"), removeAll, { look: "small quiet" });
  const element = h("div", { class: "outlet row" }, ways, tally, clear);

  function update() {
    const count = album.entries.length;
    const done = album.entries.filter((entry) => !entry.isWaiting).length;
    element.hidden = count === 0;
    tally.textContent = done < count ? t("progress", { done, count }) : "";
    for (const way of ways) way.disabled = done < count;
  }
  return { element, update };
}
