/** Gets a taught set into the worker, once, so that readings need only name it. */

import { call, InkError, workerGeneration } from "./client.js";
import { modelOf, storedSetOf } from "./store-names.js";
import { parcelsOf } from "./store-parcels.js";

/** @typedef {{stamp: string, done: Promise<unknown>}} Delivery */

/** @type {Map<string, Delivery>} */
const deliveries = new Map();
/** @type {WeakMap<object, string>} */
const keysOfObjects = new WeakMap();
let objectCount = 0;

const forgotten = new FinalizationRegistry((/** @type {string} */ key) => {
  deliveries.delete(key);
  call("teach.release", { key }).catch(() => {}); // A worker that is gone holds nothing.
});

/**
 * @param {unknown} model "taught:NAME", or a set's file as a Blob or a parsed object
 * @returns {Promise<{held: string}>} what stands for the set in a call
 */
export async function holdTaught(model) {
  const which = storedSetOf(model);
  if (which) return holdStored(which);
  if (typeof model !== "object" || model === null) {
    throw new InkError(
      "input",
      "model must be a model's name, or a taught set: its URL, its file or its JSON.",
    );
  }
  const key = keyOf(model);
  return deliver(key, "", () =>
    sendFile(key, model instanceof Blob ? model : new Blob([JSON.stringify(model)])),
  );
}

/** @param {{id?: string, name?: string}} which */
async function holdStored(which) {
  const { headerOf, recallSet } = await import("./store.js");
  const set = await recallSet(which);
  const absence = which.id ? "That set is no longer" : `No set called “${which.name}” has been`;
  if (!set) throw new InkError("input", `${absence} taught in this browser.`);
  const key = modelOf(set);

  return deliver(key, set.revision, async () => {
    const labels = set.examples.map(({ id, label }) => [id, label]);
    // Python keeps what it has seen and asks for the rest: all of it, if the worker is new.
    for (;;) {
      const missing = new Set(await call("teach.hold", { key, header: headerOf(set), labels }));
      if (!missing.size) return;
      const examples = set.examples.filter(({ id }) => missing.has(id));
      for (const parcel of parcelsOf(examples)) await study(key, set.id, parcel);
    }
  });
}

/**
 * Sends examples as their cached descriptions where it can. The cache only saves time, so it may fail.
 * @param {string} key
 * @param {string} setId
 * @param {import("./store.js").Example[]} parcel
 */
async function study(key, setId, parcel) {
  const { readDescriptions, writeDescriptions } = await import("./store-database.js");
  const ids = parcel.map(({ id }) => id);
  const cached = await readDescriptions(setId, ids).catch(() => new Map());
  const examples = parcel.filter(({ id }) => !cached.has(id));
  const fresh = await call("teach.study", { key, examples, cached: [...cached] });
  if (fresh.length) await writeDescriptions(setId, fresh).catch(() => {});
}

/**
 * Sends a set unless this worker already has this revision. Deliveries of one set never overlap.
 * @param {string} key
 * @param {string} revision
 * @param {() => Promise<unknown>} send
 */
async function deliver(key, revision, send) {
  const stamp = `${workerGeneration()} ${revision}`;
  let delivery = deliveries.get(key);
  if (delivery?.stamp !== stamp) {
    delivery = { stamp, done: (delivery?.done ?? Promise.resolve()).then(send, send) };
    deliveries.set(key, delivery);
  }
  try {
    await delivery.done;
  } catch (error) {
    delivery.stamp = "failed";
    throw error;
  }
  return { held: key };
}

/**
 * @param {string} key
 * @param {Blob} bytes
 */
async function sendFile(key, bytes) {
  await call("teach.check_room", { size: bytes.size });
  await call("teach.load", { key }, { bytes });
}

/** @param {object} model */
function keyOf(model) {
  let key = keysOfObjects.get(model);
  if (!key) {
    key = `object:${++objectCount}`;
    keysOfObjects.set(model, key);
    forgotten.register(model, key);
  }
  return key;
}
