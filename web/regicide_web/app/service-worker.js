/**
 * Keeps one whole export for flight mode. The export puts `SITE` before this script: its version,
 * and the hash of each file. A new export is stored beside the old one until it is complete.
 */

const worker = /** @type {any} */ (self);
const SCOPE = worker.registration.scope;
/** Other sites may share this origin's caches. */
const PREFIX = `regicide ${SCOPE} `;
const CACHE = PREFIX + SITE.version;
const PAGE = "index.html";
const DOWNLOADS_AT_ONCE = 3;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(storeAll()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(applyIfAlone()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { url, method } = event.request;
  const name = url.slice(SCOPE.length).replace(/[?#].*/, "") || PAGE;
  if (method === "GET" && url.startsWith(SCOPE) && Object.hasOwn(SITE.hashes, name)) {
    event.respondWith(serve(name));
  }
});

/** What an earlier try or an earlier export has stored is not downloaded again. */
async function storeAll() {
  const cache = await caches.open(CACHE);
  const names = Object.keys(SITE.hashes);
  const storeSome = async () => {
    for (let name = names.pop(); name; name = names.pop()) {
      const key = keyOf(name);
      if (await cache.match(key)) continue;
      await cache.put(key, (await caches.match(key)) ?? (await download(name)));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, storeSome));
}

/** The page asks for this when it is at rest. Another tab might be in mid-move. */
async function applyIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const ours = tabs.filter((/** @type {{url: string}} */ { url }) => url.startsWith(SCOPE));
  if (ours.length <= 1) await worker.skipWaiting();
}

/** Caches are listed oldest first. A later one may be that of an export on its way. */
async function takeOver() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} name */
async function serve(name) {
  const stored = await caches.match(keyOf(name), { cacheName: CACHE });
  return stored ?? fetch(addressOf(name));
}

/** @param {string} name */
function keyOf(name) {
  const hash = name === PAGE ? SITE.version : SITE.hashes[name];
  return `${SCOPE}${name}?${encodeURIComponent(hash ?? "")}`;
}

/** Some hosts redirect `index.html` to the folder. @param {string} name */
function addressOf(name) {
  return SCOPE + (name === PAGE ? "" : name);
}

/** Fails for a file of any other export. @param {string} name */
async function download(name) {
  const address = addressOf(name);
  if (name !== PAGE) {
    const integrity = SITE.hashes[name];
    return fetch(address, { integrity, cache: "force-cache" }).catch(() =>
      fetch(address, { integrity, cache: "reload" }),
    );
  }
  // Some hosts add to a page, which changes its hash.
  const page = await (await fetch(address, { cache: "reload" })).text();
  if (!page.includes(SITE.version)) throw new Error("the page is of another export");
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}
