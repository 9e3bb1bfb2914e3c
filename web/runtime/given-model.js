// Gets a `model` that does not ship with the site into the worker: a card by its address, or a taught set.
import { call, InkError, workerGeneration } from "./client.js";
import { holdTaught } from "./store-model.js";
import { storedSetOf } from "./store-names.js";

/** @type {Map<string, Promise<{file: Blob, weights?: Blob}>>} by address; a taught set has no weights */
const fetched = new Map();
/** @type {Map<string, Promise<unknown>>} by worker and address */
const loaded = new Map();

/**
 * @param {unknown} model
 * @returns {Promise<object>} what stands for the model in a call
 */
export async function holdModel(model) {
  const isAddress = model instanceof URL || (typeof model === "string" && storedSetOf(model) === undefined);
  if (!isAddress) return holdTaught(model);
  const url = new URL(model, document.baseURI);
  const { file, weights } = await once(fetched, url.href, () => fetchModel(url));
  if (!weights) return holdTaught(file);
  await once(loaded, `${workerGeneration()} ${url}`, async () =>
    call("cards.load", { key: url.href, card: await file.text() }, { bytes: weights }),
  );
  return { card: url.href };
}

/** @param {URL} url */
async function fetchModel(url) {
  const file = await download(url);
  if (!(await call("cards.recognise", {}, { bytes: file }))) return { file };
  const beside = new URL(url);
  beside.pathname = `${url.pathname.replace(/\.json$/, "")}.npz`;
  return { file, weights: await download(beside) };
}

/** @param {URL} url */
async function download(url) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.blob();
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    throw new InkError("download", `The model ${url} could not be downloaded: ${cause}.`);
  }
}

/**
 * Do a task once for each key, or again after it has failed.
 * @template T
 * @param {Map<string, Promise<T>>} outcomes
 * @param {string} key
 * @param {() => Promise<T>} task
 */
function once(outcomes, key, task) {
  const outcome = outcomes.get(key) ?? task();
  outcomes.set(key, outcome);
  outcome.catch(() => outcomes.delete(key));
  return outcome;
}
