// Fetches the site's assets. They come gzipped so that no host needs setting up, and gzip's checksum
// catches damage even on plain HTTP, where there is no crypto.subtle. A bad answer may have been
// cached, and must not outlive its cause: so whatever fails is tried once more, past the cache.
import { InkError } from "./errors.js";
import { noteActivity, unlessStalled } from "./stall.js";

/**
 * @typedef {import("./release.js").Asset & {url: string}} Asset
 * @typedef {(bytes: number) => void} Progress given the number of bytes so far
 */

/** Not worth a second try, which would only put off telling the user. */
export class Stalled extends InkError {
  /** @param {Asset} asset */
  constructor({ name }) {
    super("download", `Could not download ${name}: the connection stalled.`);
  }
}

/**
 * An asset's content, inflated.
 * @param {Asset} asset
 * @param {Progress} [onProgress]
 */
export function download(asset, onProgress = () => {}) {
  /** @param {BodyInit} body */
  const whole = async (body) => new Uint8Array(await new Response(body).arrayBuffer());
  return stream(asset, whole, onProgress).catch((error) =>
    error instanceof Stalled ? Promise.reject(error) : stream(asset, whole, onProgress, "reload"),
  );
}

/**
 * One try at giving an asset's content to a consumer while it arrives.
 * @template T
 * @param {Asset} asset
 * @param {(body: BodyInit) => Promise<T>} consume
 * @param {Progress} onProgress
 * @param {RequestCache} cache
 */
export function stream(asset, consume, onProgress, cache = "force-cache") {
  const { name, url, bytes } = asset;
  let received = 0;
  let fault = "the server could not be reached";
  const counter = new TransformStream({
    transform(chunk, onward) {
      if (received === 0 && isWebPage(chunk)) {
        fault = "it is missing, and the server sent a web page in its place";
      }
      received += chunk.length;
      noteActivity();
      onProgress(Math.min(received, bytes));
      onward.enqueue(chunk);
    },
  });
  return unlessStalled(async (signal) => {
    try {
      const response = (await saved(url)) ?? (await fetch(url, { cache, signal }));
      fault = response.ok ? "it arrived cut off or damaged" : `the server answered ${response.status}`;
      if (!response.ok || !response.body) throw new Error(fault);
      if (response.headers.has("Inkdigit-Inflated")) {
        onProgress(bytes);
        return await consume(await response.blob());
      }
      const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      const content = await consume(inflated);
      if (received !== bytes) throw new Error(fault);
      return content;
    } catch {
      throw new InkError("download", `Could not download ${name}: ${fault}.`);
    }
  }, new Stalled(asset));
}

/**
 * A listener for each of several downloads.
 * @param {Asset[]} assets
 * @param {(fraction: number) => void} onProgress of them all together
 * @returns {Progress[]}
 */
export function shareProgress(assets, onProgress) {
  const total = assets.reduce((sum, asset) => sum + asset.bytes, 0);
  const received = assets.map(() => 0);
  return assets.map((_, index) => (bytes) => {
    received[index] = bytes;
    onProgress(received.reduce((sum, each) => sum + each) / total);
  });
}

/** @param {Asset} asset */
export function importScript(asset) {
  const load = (/** @type {string} */ url) => import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  return unlessStalled(async () => {
    try {
      return await load(asset.url).catch(() => load(`${asset.url}?${Math.random()}`));
    } catch (error) {
      throw new InkError("download", `Could not load ${asset.name}, which is missing or damaged: ${error}`);
    }
  }, new Stalled(asset));
}

/** @param {Uint8Array} start */
function isWebPage(start) {
  return /^\s*</.test(new TextDecoder().decode(start.subarray(0, 64)));
}

/**
 * The service worker's copy: a worker that started before it did is not always routed through it.
 * @param {string} url
 */
async function saved(url) {
  try {
    return await caches.match(url);
  } catch {
    return undefined; // Plain HTTP, or storage is denied.
  }
}
