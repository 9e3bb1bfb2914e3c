/** Starts the app. */

import "../element/ink-digit.js";
import { ignoreSecondTap } from "../element/double-tap.js";
import { start, watch } from "../runtime/client.js";
import { keepOffline } from "../runtime/offline.js";
import { App } from "./app.js";
import { acceptFiles } from "./drops.js";
import { restoreLanguage, toggleLanguage } from "./language.js";
import { Router } from "./router.js";
import { showOffline, showShell } from "./shell.js";
import { keepDrawing } from "./work.js";

// The pad takes ink by now. The rest, with the first slow look into storage, gets a task of its own.
await new Promise((resolve) => setTimeout(resolve));

const pad = /** @type {import("../inkdigit.js").InkDigitElement} */ (document.getElementById("pad"));
const app = new App(pad);
const router = new Router(app);

restoreLanguage();
showShell(app);
router.show();
keepDrawing(pad);

watch(() => showOffline(pad));
keepOffline();
// Not before: it would compete with the downloads that the first reading waits for.
start().then(
  () => app.followModel(),
  () => {},
);

document.getElementById("language")?.addEventListener("click", () => {
  toggleLanguage();
  showShell(app);
  showOffline(pad);
  router.rebuild();
});

// A toggle, or a button that says so, is meant to be tapped again.
document.addEventListener("click", (event) => {
  const pressed = event.composedPath().find((target) => target instanceof HTMLButtonElement);
  if (pressed && !pressed.matches("[aria-pressed], [data-repeats], [part~=tool]")) ignoreSecondTap(event);
});

addEventListener("beforeinstallprompt", (event) => {
  app.installOffer = /** @type {any} */ (event);
});

acceptFiles(async (files) => {
  const areSets = files.every(({ name }) => /\.json$/i.test(name));
  (await router.open(areSets ? "teach" : "picture"))?.openFiles?.(files);
});
