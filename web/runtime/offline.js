// Saves the site for offline use. Only the app does this: an embedded pad leaves its host's page alone.
import { release, siteUrl } from "./release.js";
import { getState, setState, watch } from "./state.js";

/** Register the service worker and report on it in the state. Calling it again retries. */
export async function keepOffline() {
  // Saving everything would compete with the downloads that the first reading waits for.
  await settled();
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
    if (getState().offline === "saving") setState({ offline: isDenied ? "unavailable" : "failed" });
  }
}

function settled() {
  return new Promise((resolve) => {
    watch(({ phase }) => phase === "ready" && resolve(undefined));
  });
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  function followNewest() {
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    const check = () => {
      if (worker?.state === "activated") worker.postMessage(release.version);
      else if (worker?.state === "redundant" && getState().offline === "saving")
        setState({ offline: "failed" });
    };
    worker?.addEventListener("statechange", check);
    check();
  }
  registration.onupdatefound = followNewest;
  followNewest();
  // An installed app can stay open for weeks without a navigation, which is when browsers look.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
}
