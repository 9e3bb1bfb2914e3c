// Fetches the site's assets. They come gzipped so that no host needs setting up, and gzip's checksum
// catches damage even on plain HTTP, where there is no crypto.subtle. A bad answer may have been
// cached, and must not outlive its cause: so whatever fails is tried once more, past the cache.
import { InkError } from "./errors.js";
import { siteUrl } from "./release.js";

const STALL_MILLISECONDS = 45_000;

/**
 * An asset's content, inflated.
 * @param {import("./release.js").Asset} asset
 * @param {(bytes: number) => void} [onProgress] given the number of bytes so far
 */
export function download({ path, bytes }, onProgress = () => {}) {
  const url = new URL(path, siteUrl);
  return attempt(url, bytes, onProgress, "force-cache").catch(() =>
    attempt(url, bytes, onProgress, "reload"),
  );
}

/**
 * Several assets, side by side.
 * @param {import("./release.js").Asset[]} assets
 * @param {(fraction: number) => void} onProgress of them all together
 */
export function downloadAll(assets, onProgress) {
  const total = assets.reduce((sum, asset) => sum + asset.bytes, 0);
  const received = assets.map(() => 0);
  return assets.map((asset, index) =>
    download(asset, (bytes) => {
      received[index] = bytes;
      onProgress(received.reduce((sum, each) => sum + each) / total);
    }),
  );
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

/**
 * @param {URL} url
 * @param {number} expected its size in bytes
 * @param {(bytes: number) => void} onProgress
 * @param {RequestCache} cache
 */
async function attempt(url, expected, onProgress, cache) {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  let received = 0;
  let fault = "the server could not be reached";
  const counter = new TransformStream({
    transform(chunk, stream) {
      if (received === 0 && isWebPage(chunk)) {
        fault = "it is missing, and the server sent a web page in its place";
      }
      received += chunk.length;
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MILLISECONDS);
      onProgress(Math.min(received, expected));
      stream.enqueue(chunk);
    },
  });
  try {
    const response = (await saved(url)) ?? (await fetch(url, { cache, signal: stall.signal }));
    fault = response.ok ? "it arrived cut off or damaged" : `the server answered ${response.status}`;
    if (!response.ok || !response.body) throw new Error(fault);
    if (response.headers.has("Inkdigit-Inflated")) {
      onProgress(expected);
      return new Uint8Array(await response.arrayBuffer());
    }
    const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const content = await new Response(inflated).arrayBuffer();
    if (received !== expected) throw new Error(fault);
    return new Uint8Array(content);
  } catch {
    if (stall.signal.aborted) fault = "the connection stalled";
    throw new InkError("download", `Could not download ${url.pathname.split("/").pop()}: ${fault}.`);
  } finally {
    clearTimeout(timer);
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
