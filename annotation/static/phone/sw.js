// Opens the phone's page from storage, signal or none, and stores a newer one for next time.
// Answers and packs are the page's own business, in IndexedDB: nothing here can lose one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "uthan-phone";
// Only our own server sends it: a captive portal's page is never kept. On a page it names the script that goes with it.
const MARK = "X-Uthan";
const ANY = { ignoreVary: true };

/** @param {Response | undefined} page */
function scriptOf(page) {
  const mark = (page && page.headers.get(MARK)) || "";
  return mark.startsWith("/") ? mark : "";
}

/** Stores the script first and the page last, so that a stored page always has its script. @param {string} path */
async function refresh(path) {
  const cache = await caches.open(CACHE);
  const page = await fetch(path, { cache: "no-cache" });
  if (!page.ok || page.redirected || !page.headers.has(MARK)) return;
  const script = scriptOf(page);
  if (script && !(await cache.match(script, ANY))) {
    const response = await fetch(script);
    if (!response.ok || !response.headers.has(MARK)) return;
    await cache.put(script, response);
  }
  // A tab that is open now may yet ask for the script of the page before.
  const inUse = [script, scriptOf(await cache.match(path, ANY))];
  await cache.put(path, page);
  for (const request of await cache.keys()) {
    const { pathname, search } = new URL(request.url);
    if (pathname.startsWith(path + "/") && !inUse.includes(pathname + search)) await cache.delete(request);
  }
}

/** @param {FetchEvent} event @param {string} path */
async function openPage(event, path) {
  const stored = await caches.match(path, ANY);
  if (!stored) return fetch(event.request);
  event.waitUntil(refresh(path).catch(() => {}));
  return stored;
}

/** @param {Request} request */
async function font(request) {
  const stored = await caches.match(request, ANY);
  if (stored) return stored;
  const response = await fetch(request);
  if ((response.headers.get("Content-Type") || "").startsWith("font/")) {
    await (await caches.open(CACHE)).put(request, response.clone());
  }
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const reply = () => event.ports[0].postMessage(null);
  event.waitUntil(refresh(event.data).then(reply, reply));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(event, path));
  else if (path.endsWith(".woff2")) event.respondWith(font(request));
  else if (path.endsWith("/later.js"))
    event.respondWith(caches.match(request, ANY).then((kept) => kept || fetch(request)));
});
