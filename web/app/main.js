/** Starts the app. */

import "../element/ink-digit.js";
import { start, watch } from "../runtime/client.js";
import { keepOffline } from "../runtime/offline.js";
import { App } from "./app.js";
import { acceptFiles } from "./drops.js";
import { showFrame, showOffline } from "./frame.js";
import { currentLanguage, toggleLanguage } from "./language.js";
import { restoreDrawing } from "./reload.js";
import { Router } from "./router.js";

// The pad takes ink by now. The rest, with the first slow look into storage, gets a task of its own.
await new Promise((resolve) => setTimeout(resolve));

const app = new App(
  /** @type {import("../element/ink-digit.js").InkDigit} */ (document.getElementById("pad")),
);
const router = new Router(app);

document.documentElement.lang = currentLanguage();
showFrame();
router.show();
restoreDrawing(app.pad);

watch(() => showOffline(app));
keepOffline();
// Not before: it would compete with the downloads that the first reading waits for.
start().then(
  () => app.followTaught(),
  () => {},
);

document.getElementById("language")?.addEventListener("click", () => {
  toggleLanguage();
  showFrame();
  showOffline(app);
  router.rebuild();
});

acceptFiles(async (files) => (await router.open("picture"))?.openFiles?.(files));
