// Opens the phone's page from storage, signal or none, and stores a newer one for next time.
// Answers and packs are the page's own business, in IndexedDB: nothing here can lose one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "uthan-phone";
// Only our own server sends it: a captive portal's page is never kept. On a page it names the script that goes with it.
const MARK = "X-Uthan";
const CODE_FORM = "/j/";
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

/** The form for a code works with no signal too, for codes whose page is stored. @param {Request} request */
async function openCodeForm(request) {
  const typed = new URL(request.url).searchParams.get("code") || "";
  // The digits of each script run from 0 to 9, from a code point that ends in 0 or in 6.
  const digits = Array.from(typed.match(/[0-9\u0660-\u0669\u0966-\u096f\u09e6-\u09ef]/g) || [], (digit) => {
    const point = digit.charCodeAt(0);
    return (point & 15) - (point < 0x900 ? 0 : 6);
  });
  const page = CODE_FORM + digits.join("");
  if (digits.length && (await caches.match(page, ANY))) return Response.redirect(page);
  return fetch(request).catch(async () => (!typed && (await caches.match(CODE_FORM, ANY))) || Response.error());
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
  event.waitUntil(Promise.all([refresh(event.data), refresh(CODE_FORM).catch(() => {})]).then(reply, reply));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (path === "/j" || path === CODE_FORM) event.respondWith(openCodeForm(request));
    else if (path.startsWith(CODE_FORM)) event.respondWith(openPage(event, path));
  } else if (path.endsWith(".woff2")) event.respondWith(font(request));
  else if (path.endsWith("/later.js"))
    event.respondWith(caches.match(request, ANY).then((kept) => kept || fetch(request)));
});
