// Saves the site for offline use. Only the app does this: an embedded pad leaves its host's page alone.
import { release, siteUrl } from "./release.js";
import { getState, setState, watch } from "./state.js";

const FIRST_READING_MILLISECONDS = 200;

/** Register the service worker and report on it in the state. Calling it again retries. */
export async function keepOffline() {
  await afterFirstReading();
  try {
    const workers = navigator.serviceWorker;
    if (!workers) return; // Plain HTTP, or a private window.
    if (!workers.controller) setState({ offline: "saving" });
    workers.onmessage = ({ data }) => {
      setState({ offline: data.saved ? "ready" : "failed", updateReady: data.version !== release.version });
    };
    workers.controller?.postMessage(release.version);
    follow(await workers.register(new URL("sw.js", siteUrl), { updateViaCache: "none" }));
  } catch (error) {
    const isDenied = error instanceof DOMException && /Security|NotSupported/.test(error.name);
    endSaving(isDenied ? "unavailable" : "failed");
  }
}

/** @param {"unavailable" | "failed"} offline a failed update leaves a saved version ready */
function endSaving(offline) {
  if (getState().offline === "saving") setState({ offline });
}

/** Saving would compete with the downloads, and then with the reading of ink that was drawn meanwhile. */
async function afterFirstReading() {
  await new Promise((resolve) => watch(({ phase }) => phase === "ready" && resolve(undefined)));
  await new Promise((resolve) => setTimeout(resolve, FIRST_READING_MILLISECONDS));
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  function followNewest() {
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    const check = () => {
      if (worker?.state === "activated") worker.postMessage(release.version);
      if (worker?.state === "redundant") endSaving("failed");
    };
    worker?.addEventListener("statechange", check);
    check();
  }
  registration.onupdatefound = followNewest;
  followNewest();
  // An installed app can stay open for weeks without a navigation, which is when browsers look.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
}
