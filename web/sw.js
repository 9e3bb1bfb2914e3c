// The service worker: keeps a whole version of the site, so that it opens with no network.
//
// Apart from the pages, a file's path changes with its content. So a new version can take over at
// once: open tabs go on asking for the old paths, which stay cached for as long as those tabs live.

/** @type {{version: string, files: Record<string, string>}} each file's hash; the build fills this in */
const site = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL("./", location.href);
const cachePrefix = `inkdigit ${root.pathname} `;
const cacheName = cachePrefix + site.version;
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(root.hostname);
const LOCAL_MILLISECONDS = 500;

worker.addEventListener("install", (event) => event.waitUntil(save().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(greet(event)));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !url.startsWith(root.href)) return;
  const asked = url.slice(root.href.length).replace(/(^|\/)$/, "$1index.html");
  // Cloudflare redirects game.html to game, which is then what people bookmark.
  const path = `${asked}.html` in site.files ? `${asked}.html` : asked;
  // Whatever else the host keeps under this path is none of our business.
  if (path in site.files || /^(v-\w+|assets)\//.test(path)) event.respondWith(answer(event, path));
});

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function answer(event, path) {
  const { request } = event;
  if (request.mode === "navigate") {
    const checked = retireIfGone();
    event.waitUntil(checked);
    // Projects take turns on a local port, and its answer is quick. Elsewhere the page must not wait.
    if (isLocal) await Promise.race([checked, new Promise((done) => setTimeout(done, LOCAL_MILLISECONDS))]);
  }
  const where = path in site.files ? { cacheName } : {};
  return (await caches.match(new URL(path, root), where).catch(() => undefined)) ?? fetch(request);
}

/** Step aside if the host now serves something else. No answer, or a server's error, is only an outage. */
async function retireIfGone() {
  const response = await fetch(new URL("version.json", root), { cache: "no-store" }).catch(() => null);
  if (!response || response.redirected || ![200, 404, 410].includes(response.status)) return;
  const text = await response.text().catch(() => null);
  if (text === null || /"version": *"v-[0-9a-f]{12}"/.test(text)) return;
  await Promise.all([worker.registration.unregister(), dropCaches()]);
}

/** @param {string} [kept] */
async function dropCaches(kept) {
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== kept);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** Cache every file that is not cached yet, or fail. */
async function save() {
  const cache = await caches.open(cacheName);
  const cached = new Set((await cache.keys()).map((request) => request.url));
  const savings = Object.entries(site.files).map(async ([path, integrity]) => {
    const url = new URL(path, root);
    if (cached.has(url.href)) return;
    const unchanged = path.startsWith("assets/") && (await caches.match(url));
    await cache.put(url, unchanged || (await download(url, integrity)));
  });
  await Promise.all(savings);
}

/**
 * A file as it is to be cached.
 * @param {URL} url
 * @param {string} integrity
 */
async function download(url, integrity) {
  const response = await verified(url, integrity, "default").catch(() => verified(url, integrity, "reload"));
  // The two large files that every start waits for are inflated once, here, and not at each visit.
  if (/\/assets\/(interpreter|library-start)-\w+\.bin$/.test(url.pathname)) {
    const headers = { "Inkdigit-Inflated": "yes" };
    return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
  }
  // A copy forgets that it was redirected, which a navigation would refuse.
  return response.redirected ? new Response(response.body, response) : response;
}

/**
 * @param {URL} url
 * @param {string} integrity
 * @param {RequestCache} cache
 */
async function verified(url, integrity, cache) {
  // Some hosts add to pages, so a page only has to name this version.
  const isPage = url.pathname.endsWith(".html");
  const response = await fetch(url, isPage ? { cache } : { cache, integrity });
  if (!response.ok || (isPage && !(await response.clone().text()).includes(site.version))) {
    throw new Error(`${url} is missing or belongs to another version`);
  }
  return response;
}

/**
 * A page has said which version it runs: mend the cache, drop unused versions, and answer.
 * @param {ExtendableMessageEvent} event
 */
async function greet({ data: pageVersion, source }) {
  const saved = await save().then(
    () => true,
    () => false,
  );
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isOnlyTab = tabs.filter((tab) => tab.url.startsWith(root.href)).length === 1;
  const { installing, waiting } = worker.registration;
  if (pageVersion === site.version && isOnlyTab && !installing && !waiting) await dropCaches(cacheName);
  source?.postMessage({ version: site.version, saved });
}
