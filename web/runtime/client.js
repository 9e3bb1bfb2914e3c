// The page's side of the one worker that all pads and views share.
import { located, moveAssets } from "./assets.js";
import { InkError } from "./errors.js";
import { flatten } from "./flatten.js";
import { explainDownload } from "./outdated.js";
import { siteUrl } from "./release.js";
import { spawn } from "./spawn.js";
import { getState, setState, watch } from "./state.js";
import { isShipped } from "./store-names.js";

export { getState, InkError, moveAssets, siteUrl, watch };

/**
 * @typedef {object} CallOptions
 * @property {Blob | ArrayBuffer | ArrayBufferView} [bytes] Python's `data`; a Blob is sent without a copy
 * @property {AbortSignal} [signal]
 * @property {(progress: any) => void} [onProgress]
 *
 * @typedef {{resolve: (result: any) => void, reject: (error: unknown) => void}} Outcome
 */

/** @type {ReturnType<typeof spawn> | null} */
let worker = null;
/** @type {Promise<void> | null} */
let started = null;
/** @type {Map<number, Outcome & CallOptions>} */
const pending = new Map();
/** @type {Map<string, string>} */
const retryMarks = new Map();
let lastId = 0;
let generation = 0;

/** A number that changes whenever Python's memory has been lost. */
export const workerGeneration = () => generation;

/** Start the runtime unless it is running. Resolves when it is ready; after a failure, retries. */
export function start() {
  if (!started) {
    // Pads that were already in the page start this on import; the importer may yet move the assets.
    started = Promise.resolve()
      .then(launch)
      .catch(async (error) => {
        const cause = await explain(error);
        discardWorker();
        setState({ phase: "failed", error: cause });
        throw cause;
      });
    started.catch(() => {}); // Those who only watch the state need not await this.
    setState({ phase: "loading", progress: 0, error: null });
  }
  return started;
}

/** @returns {Promise<void>} */
function launch() {
  return new Promise((resolve, reject) => {
    if (!(globalThis.WebAssembly && globalThis.DecompressionStream && globalThis.Worker)) {
      throw new InkError("unsupported", "This browser is too old to read handwriting. Please update it.");
    }
    worker = spawn({
      isBusy: () => pending.size > 0 || getState().phase === "loading",
      onMessage(message) {
        if (message.id) answer(message);
        else if (message.error) reject(new InkError(message.error.code, message.error.message));
        else if (message.ready) {
          setState({ phase: "ready", progress: 1 });
          resolve();
        } else setState({ progress: message.progress });
      },
      onDeath(cause) {
        if (getState().phase === "ready") restart(cause);
        else reject(new InkError("download", `The reader's worker did not start: ${cause}.`));
      },
    });
  });
}

function discardWorker() {
  worker?.stop();
  worker = started = null;
  generation += 1;
}

/** @param {string} cause */
function restart(cause) {
  discardWorker();
  start();
  for (const { reject } of pending.values()) {
    reject(new InkError("crashed", `The reader stopped while it was working: ${cause}.`));
  }
}

/** @param {{id: number, progress?: unknown, result?: unknown, error?: InkError}} message */
function answer(message) {
  const asked = pending.get(message.id);
  if ("progress" in message) asked?.onProgress?.(message.progress);
  else if (message.error) asked?.reject(new InkError(message.error.code, message.error.message));
  else asked?.resolve(message.result);
}

/** @param {any} error */
async function explain(error) {
  if (!(error instanceof InkError)) {
    return new InkError("blocked", `The page does not allow the reader's worker: ${error.message}`);
  }
  return error.code === "download" ? explainDownload(error) : error;
}

/**
 * @param {unknown} error
 * @returns {Promise<never>}
 */
async function failedDownload(error) {
  throw await explain(new InkError("download", `Part of the reader could not be downloaded: ${error}`));
}

/**
 * Chromium remembers a failed import for as long as the page lives, so a retry needs a new address.
 * @template T
 * @param {string} path
 * @param {() => Promise<T>} load imports `path` in the literal way that bundlers can follow
 * @returns {Promise<T>}
 */
function importLazily(path, load) {
  const mark = retryMarks.get(path);
  const again = () => import(/* @vite-ignore */ /* webpackIgnore: true */ path + mark);
  return (mark ? again().catch(load) : load()).catch((error) => {
    retryMarks.set(path, `?${Math.random()}`);
    return failedDownload(error);
  });
}

const givenModels = () => importLazily("./given-model.js", () => import("./given-model.js"));
const images = () => importLazily("./image.js", () => import("./image.js"));

/**
 * Run a function of `inkdigit.bridge` in the worker; once more in a new worker if that one dies.
 * @param {string} name "module.function"
 * @param {Record<string, any>} [params] its keyword arguments, as JSON
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export async function call(name, params = {}, options = {}) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send(name, params, options);
    } catch (error) {
      if (!(error instanceof InkError) || error === getState().error) throw error;
      if (error.code !== "crashed" || attempt === 2) throw await explain(error);
    }
  }
}

/**
 * @param {string} name
 * @param {Record<string, any>} params
 * @param {CallOptions} options
 */
async function send(name, params, { bytes, signal, onProgress }) {
  const model = params.model || undefined;
  const held = isShipped(model) ? model : await (await givenModels()).holdModel(model);
  signal?.throwIfAborted();
  const id = ++lastId;
  const message = { id, name, params: toJson({ ...params, model: held }), bytes };
  const cancel = () => {
    worker?.post({ cancel: id });
    pending.get(id)?.reject(signal?.reason);
  };
  signal?.addEventListener("abort", cancel);
  try {
    return await new Promise((resolve, reject) => {
      pending.set(id, { resolve, reject, onProgress });
      start().catch(reject);
      const post = () => pending.has(id) && worker?.post({ ...message, queued: pending.size > 1 });
      if (worker) post();
      else queueMicrotask(post); // after `launch`
    });
  } finally {
    pending.delete(id);
    signal?.removeEventListener("abort", cancel);
  }
}

/** @param {Record<string, any>} params */
function toJson(params) {
  // JSON would turn these into null, which means "not given".
  if (typeof params.length === "number" && !Number.isFinite(params.length)) {
    throw new InkError("input", `length must be a whole number, not ${params.length}.`);
  }
  try {
    return JSON.stringify(params);
  } catch (error) {
    throw new InkError("input", `The strokes and options must be plain numbers and text: ${error}`);
  }
}

/**
 * Read strokes or a picture.
 * @param {any} source
 * @param {import("../inkdigit.js").ReadOptions} [options]
 * @returns {Promise<import("../inkdigit.js").Reading>}
 */
export async function read(source, options = {}) {
  const isRecord = source?.drawing !== undefined || source?.inkml !== undefined;
  const strokes = Array.isArray(source) || isRecord ? source : source?.strokes;
  if (strokes === undefined) return (await images()).readImage(source, options);
  const { alphabet, allow, model, length, signal } = options;
  const asked = { alphabet, allow, model, length };
  const flat = flatten(strokes);
  // Other ink goes as it is, for Python to convert or to say what is wrong with it.
  if (!flat) return call("read.read", { strokes, ...asked }, { signal });
  const { counts, points } = flat;
  return call("read.read_flat", { counts, ...asked }, { bytes: points, signal });
}

/**
 * Read each page of a PDF or TIFF, or any other picture as one page.
 * @type {import("../inkdigit.js").Reader["readPages"]}
 */
export async function* readPages(source, options) {
  yield* (await images()).readPages(source, options);
}

/** @returns {Promise<import("../inkdigit.js").ModelCard[]>} */
export function listModels() {
  const cards = fetch(located().cards.url);
  return cards.then((response) => response.json()).catch(failedDownload);
}
