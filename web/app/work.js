/**
 * The drawing comes back after a reload: each tab's own, and in a new tab the latest.
 * It is written at once as the page goes, which IndexedDB cannot promise.
 */

import { preferences, tabPreferences } from "./preferences.js";
import { t } from "./strings.js";
import { toast } from "./widgets/toast.js";

/** @typedef {import("../inkdigit.js").InkDigitElement} Pad */

const REST_MS = 400;

const pictures = () => import("../runtime/store-work.js");

/** @param {Pad} pad */
export function keepDrawing(pad) {
  const isInked = pad.strokes.length > 0;
  if (!isInked) restore(pad);
  let kept = isInked ? "" : pad.state;
  let hasWarned = false;
  let timer = 0;

  function keep() {
    if (pad.state === kept) return;
    kept = pad.state;
    const isKept = [tabPreferences, preferences]
      .map((storage) => storage.set("drawing", kept))
      .includes(true);
    if (isKept || hasWarned || pad.strokes.length === 0) return;
    hasWarned = true;
    toast(t("notKept"));
  }

  pad.addEventListener("reading", () => {
    clearTimeout(timer);
    timer = setTimeout(keep, REST_MS);
  });
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  tabPreferences.set("drawing", tabPreferences.get("drawing") ?? preferences.get("drawing") ?? pad.state);
}

/**
 * Here the drawing also rides in the history entry, which works even where storage is denied.
 * @param {Pad} pad
 */
export async function reloadWithWork(pad) {
  // If that module cannot be fetched, it has nothing to write.
  await pictures().then(
    ({ workWritten }) => workWritten(),
    () => {},
  );
  history.replaceState({ drawing: pad.state }, "");
  location.reload();
}

/** @param {import("./app.js").App} app */
export async function clearWork(app) {
  if (!confirm(t("clearWorkQuestion"))) return;
  app.pad.state = "";
  for (const storage of [tabPreferences, preferences]) storage.set("drawing", app.pad.state);
  app.dispatchEvent(new Event("clear"));
  await (await pictures()).forgetWork();
  toast(t("workCleared"));
}

/** @param {Pad} pad */
function restore(pad) {
  // Release 0.1 handed bare strokes on to its update.
  const { strokes, drawing = strokes && JSON.stringify({ version: 1, strokes }) } = history.state ?? {};
  if (drawing) history.replaceState(null, "");
  try {
    pad.state = drawing ?? tabPreferences.get("drawing") ?? preferences.get("drawing") ?? "";
    if (drawing) tabPreferences.set("drawing", drawing);
  } catch {
    // A later release's drawing stays stored until there is a new one.
  }
}
