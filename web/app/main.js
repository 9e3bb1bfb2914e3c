/** Starts the app. */

import "../element/ink-digit.js";
import { start, watch } from "../runtime/client.js";
import { keepOffline } from "../runtime/offline.js";
import { App } from "./app.js";
import { acceptFiles } from "./drops.js";
import { restoreLanguage, toggleLanguage } from "./language.js";
import { restoreDrawing } from "./reload.js";
import { Router } from "./router.js";
import { showOffline, showShell } from "./shell.js";

// The pad takes ink by now. The rest, with the first slow look into storage, gets a task of its own.
await new Promise((resolve) => setTimeout(resolve));

const pad = /** @type {import("../inkdigit.js").InkDigitElement} */ (document.getElementById("pad"));
const app = new App(pad);
const router = new Router(app);

restoreLanguage();
showShell();
router.show();
restoreDrawing(pad);

watch(() => showOffline(pad));
keepOffline();
// Not before: it would compete with the downloads that the first reading waits for.
start().then(
  () => app.followTaught(),
  () => {},
);

document.getElementById("language")?.addEventListener("click", () => {
  toggleLanguage();
  showShell();
  showOffline(pad);
  router.rebuild();
});

acceptFiles(async (files) => {
  const areSets = files.every(({ name }) => /\.json$/i.test(name));
  (await router.open(areSets ? "teach" : "picture"))?.openFiles?.(files);
});
