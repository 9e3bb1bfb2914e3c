// Fetches the site's assets. They come gzipped so that no host needs setting up, and gzip's checksum
// catches damage even on plain HTTP, where there is no crypto.subtle. A bad answer may have been
// cached, and must not outlive its cause: so whatever fails is tried once more, past the cache.
import { InkError } from "./errors.js";
import { siteUrl } from "./release.js";

/**
 * @typedef {import("./release.js").Asset} Asset
 * @typedef {(bytes: number) => void} Progress given the number of bytes so far
 */

const STALL_MILLISECONDS = 35_000;

/**
 * An asset's content, inflated.
 * @param {Asset} asset
 * @param {Progress} [onProgress]
 */
export function download(asset, onProgress = () => {}) {
  /** @param {BodyInit} body */
  const whole = async (body) => new Uint8Array(await new Response(body).arrayBuffer());
  return stream(asset, whole, onProgress).catch(() => stream(asset, whole, onProgress, "reload"));
}

/**
 * One try at giving an asset's content to a consumer while it arrives.
 * @template T
 * @param {Asset} asset
 * @param {(body: BodyInit) => Promise<T>} consume
 * @param {Progress} onProgress
 * @param {RequestCache} cache
 */
export async function stream({ path, bytes }, consume, onProgress, cache = "force-cache") {
  const url = new URL(path, siteUrl);
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  let received = 0;
  let fault = "the server could not be reached";
  const counter = new TransformStream({
    transform(chunk, onward) {
      if (received === 0 && isWebPage(chunk)) {
        fault = "it is missing, and the server sent a web page in its place";
      }
      received += chunk.length;
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
      onProgress(Math.min(received, bytes));
      onward.enqueue(chunk);
    },
  });
  try {
    const response = (await saved(url)) ?? (await fetch(url, { cache, signal: stall.signal }));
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
    if (stall.signal.aborted) fault = "the connection stalled";
    throw new InkError("download", `Could not download ${path.split("/").pop()}: ${fault}.`);
  } finally {
    clearTimeout(timer);
  }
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

/** @param {string} path from the site's root */
export async function importScript(path) {
  const url = new URL(path, siteUrl);
  try {
    return await import(url.href).catch(() => import(`${url}?${Math.random()}`));
  } catch (error) {
    throw new InkError("download", `Could not load ${path}, which is missing or damaged: ${error}`);
  }
}

/** @param {Uint8Array} start */
function isWebPage(start) {
  return /^\s*</.test(new TextDecoder().decode(start.subarray(0, 64)));
}

/**
 * The service worker's copy: a worker that started before it did is not always routed through it.
 * @param {URL} url
 */
async function saved(url) {
  try {
    return await caches.match(url);
  } catch {
    return undefined; // Plain HTTP, or storage is denied.
  }
}
