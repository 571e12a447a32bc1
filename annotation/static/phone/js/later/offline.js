// Makes the phone ready to work with no signal: the page itself, lasting storage, and recordings.

import { el } from "../dom.js";
import { items } from "../pack.js";
import { currentPerson } from "../records.js";
import { boot, hooks, screens, visit } from "../registry.js";
import { sound } from "../speech.js";
import { state, transact, update } from "../store.js";
import { kit, language } from "../words.js";
import { dropUnusedClips, uploadClips } from "./uploads.js";

const APP_PAGE = location.pathname;
const MOST_ITEMS = 2000;
let fetchingSounds = false;
let newestApp = boot.app;

/** Resolves to whether the page will open with no signal. */
export async function keepPageOffline() {
  // Over plain HTTP there is no service worker; the browser's own cache keeps the page for a while.
  if (!navigator.serviceWorker) return false;
  await navigator.serviceWorker.register("/j/sw.js", { scope: "/j" });
  const worker = /** @type {ServiceWorker} */ ((await navigator.serviceWorker.ready).active);
  const channel = new MessageChannel();
  const reply = new Promise((resolve) => (channel.port1.onmessage = resolve));
  worker.postMessage(APP_PAGE, [channel.port2]);
  await reply;
  return opensOffline();
}

/** With its script, without which a newer page could not hand over or stop. */
async function keepInBrowserCache() {
  const page = await fetch(APP_PAGE, { cache: "no-store" });
  const script = page.headers.get("X-Uthan") || "";
  if (script.startsWith("/")) await (await fetch(script)).text();
  await (await fetch(APP_PAGE, { cache: "reload" })).text();
}

export async function opensOffline() {
  return !!window.caches && !!(await caches.match(APP_PAGE, { ignoreVary: true }));
}

/** The addresses of the recordings that this phone may play, the soonest needed first. */
export function soundsWanted() {
  const person = currentPerson();
  const ordered = [...(person ? person.queue : []), ...items.keys()].flatMap((id) => items.get(id) || []);
  // A notice's recording is fetched with the notice, and from then on kept like any other.
  const notices = (state.notices || []).flatMap(({ voice, kept }) => (kept && voice) || []);
  return Array.from(
    new Set([...notices, ...[kit, ...ordered].flatMap((holder) => Object.values(holder.voices || {}))]),
  );
}

/** Resolves to how many are still to come. */
export async function fetchSounds() {
  const kept = new Set(await transact((tables) => tables.keys("sounds")));
  const missing = soundsWanted().filter((address) => !kept.has(address));
  if (fetchingSounds) return missing.length;
  fetchingSounds = true;
  try {
    // Answers come first, for the link and for the room on the phone.
    while (missing.length && !visit.cutOff && (await hasRoom())) {
      await sound(missing[0], true);
      missing.shift();
    }
  } catch {
    // The next sync starts it again.
  }
  fetchingSounds = false;
  return missing.length;
}

async function hasRoom() {
  const { quota = Infinity, usage = 0 } = navigator.storage ? await navigator.storage.estimate() : {};
  return quota - usage > 20e6;
}

/** Forgets items that are in nobody's pack, and recordings that nothing says any more. */
async function tidy() {
  if (visit.asksForPacks && items.size > MOST_ITEMS) {
    await update((fresh, tables) => {
      const held = Object.values(fresh.people).flatMap((person) => [...person.queue, ...person.done.slice(-50)]);
      const wanted = new Set([...held, visit.item]);
      for (const id of Array.from(items.keys())) {
        if (!wanted.has(id) && items.delete(id)) tables.remove("items", id);
      }
    });
  }
  const wanted = new Set(soundsWanted());
  const unused = (await transact((tables) => tables.keys("sounds"))).filter((address) => !wanted.has(address));
  if (unused.length)
    await transact((tables) => unused.forEach((address) => tables.remove("sounds", address)), "readwrite");
}

screens.prepare = async () => {
  if (boot.preview) return;
  document.head.append(
    el("link", { rel: "manifest", href: `${APP_PAGE.replace(/\/$/, "")}/manifest?lang=${language}` }),
  );
  if (navigator.storage && navigator.storage.persist) navigator.storage.persist();
  hooks.synced.push(async (reply, body) => {
    if (body.have) await tidy().catch(() => {});
    fetchSounds();
    if (!reply.app || (reply.app === newestApp && (!navigator.serviceWorker || (await opensOffline())))) return;
    // The newer client is stored for the next opening; this one goes on working until then.
    await (navigator.serviceWorker ? keepPageOffline() : keepInBrowserCache()).then(
      () => (newestApp = reply.app),
      () => {},
    );
  });
  await Promise.all([keepPageOffline(), tidy(), dropUnusedClips(), state.joined && fetchSounds(), uploadClips()]).catch(
    () => {},
  );
};
