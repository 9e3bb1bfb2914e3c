// The worker: runs the page's calls in Python, one step at a time.
import { discard } from "./discard.js";
import { InkError } from "./errors.js";
import { startPython } from "./python.js";

/** The share of the progress bar that downloads take; the rest is Python starting. */
const DOWNLOAD_SHARE = 0.9;
/** Each report has the page painted, which takes the processor from Python. */
const REPORT_MILLISECONDS = 100;

/** @type {Set<number>} calls that are neither answered nor cancelled */
const wanted = new Set();
let downloaded = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextReport;

// Held for life, so that the page learns of a death. Where storage is denied, its watchdog remains.
navigator.locks?.request(self.name, () => new Promise(() => postMessage({ locked: true }))).catch(() => {});

/** @type {Promise<import("./assets.js").Located>} the page's first message */
const introduction = new Promise((resolve) => {
  self.addEventListener("message", ({ data }) => resolve(data.release), { once: true });
});
postMessage({ progress: 0 });

const python = introduction.then(async (release) => {
  const { bridge, install } = await startPython(release, noteDownloads);
  const calls = bridge.Calls((/** @type {string} */ json) => postMessage(json));
  // Loads the default model, so that the first stroke does not wait and saving for offline does not compete.
  calls.begin(0, "read.read", '{"strokes": []}');
  return { begin: calls.begin, resume: calls.resume, cancel: calls.cancel, install, release };
});
python.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ error: describe(error) }),
);

self.onmessage = async ({ data }) => {
  if (data.release) return;
  if (data.cancel) {
    wanted.delete(data.cancel);
    return;
  }
  wanted.add(data.id);
  const runtime = await python.catch(() => null);
  try {
    if (runtime) await run(runtime, data);
  } catch (error) {
    // The bridge catches Python's exceptions, so anything else means that the interpreter is broken.
    postMessage(error instanceof InkError ? { id: data.id, error: describe(error) } : { fatal: `${error}` });
  } finally {
    wanted.delete(data.id);
    if (ArrayBuffer.isView(data.bytes)) discard(data.bytes.buffer);
  }
};

/** @param {number} fraction falls back when a download is tried again; the bar does not */
function noteDownloads(fraction) {
  if (fraction <= downloaded) return;
  downloaded = fraction;
  if (fraction === 1) reportDownloads();
  // Put off, never dropped: if the connection stalls now, no later report will make up for it.
  else nextReport ??= setTimeout(reportDownloads, REPORT_MILLISECONDS);
}

function reportDownloads() {
  clearTimeout(nextReport);
  nextReport = undefined;
  postMessage({ progress: downloaded * DOWNLOAD_SHARE });
}

/**
 * @param {Awaited<typeof python>} runtime
 * @param {{id: number, name: string, params: string, bytes?: Blob | BufferSource, queued: boolean}} call
 */
async function run({ begin, resume, cancel, install, release }, { id, name, params, bytes, queued }) {
  const data = bytes instanceof Blob ? await readBlob(bytes) : bytes;
  if (queued) await takeMessages();
  /** @type {Set<import("./download.js").Asset>} */
  const installed = new Set();
  while (wanted.has(id)) {
    let reply = begin(id, name, params, data);
    let message = JSON.parse(reply);
    while ("progress" in message) {
      postMessage(reply);
      await takeMessages();
      if (!wanted.has(id)) return cancel(id);
      reply = resume(id);
      message = JSON.parse(reply);
    }
    const missing = packsFor(release, message.missing).filter((pack) => !installed.has(pack));
    if (missing.length === 0) return postMessage(reply);
    await Promise.all(missing.map(install));
    for (const pack of missing) installed.add(pack);
  }
}

/**
 * @param {import("./assets.js").Located} release
 * @param {{module?: string, file?: string}} [missing] what Python looked for in vain
 */
function packsFor(release, { module, file = "" } = {}) {
  if (module) return release.lazy;
  return Object.hasOwn(release.models, file) ? [release.models[file]] : [];
}

/** @param {Blob} blob */
function readBlob(blob) {
  return blob.arrayBuffer().catch((error) => {
    throw new InkError("input", `The file could not be read: ${error.message}`);
  });
}

/** Let waiting cancellations and other calls have their turn. */
function takeMessages() {
  return new Promise((resolve) => setTimeout(resolve));
}

/** @param {any} error */
function describe(error) {
  if (error instanceof InkError) return { code: error.code, message: error.message };
  return { code: "internal", message: `Python could not start: ${error?.message ?? error}` };
}
