// What a phone needs for a day with no signal, each tried for real.

import { fetchSounds, keepPageOffline, opensOffline } from "../../../annotation/static/phone/js/later/offline.js";
import { items } from "../../../annotation/static/phone/js/pack.js";
import { canRecord, closeMicrophone, openMicrophone } from "../../../annotation/static/phone/js/recorder.js";
import { kit } from "../../../annotation/static/phone/js/words.js";
import { day } from "./day.js";

// In megabytes. A person's share holds eight minutes of speech, and its copy in a bundle.
const ROOM_NEEDED = 20;
const ROOM_FOR_EACH_PERSON = 3;
const TRIAL = "uthan-trial";

async function microphoneWorks() {
  if (!kit.design.consent.record) return true;
  if (!canRecord()) return false;
  closeMicrophone(await openMicrophone());
  return true;
}

async function soundsAreHere() {
  // Another fetch may be under way, so ask again for as long as it makes headway.
  for (let before = Infinity, idle = 0; idle < 20;) {
    const missing = await fetchSounds();
    if (!missing) return true;
    idle = missing < before ? 0 : idle + 1;
    before = missing;
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  return false;
}

/** The browser's quota says nothing of the free space, so the room is filled once, and freed. */
async function hasSpace() {
  // Noise, which nothing on the way to the disk can compress.
  const megabyte = new Uint8Array(2 ** 20);
  for (let at = 0; at < megabyte.length; at += 2 ** 16) crypto.getRandomValues(megabyte.subarray(at, at + 2 ** 16));
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open(TRIAL);
    request.onupgradeneeded = () => request.result.createObjectStore(TRIAL);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  const write = (/** @type {number} */ key) =>
    new Promise((resolve) => {
      const transaction = database.transaction(TRIAL, "readwrite");
      transaction.objectStore(TRIAL).put(megabyte, key);
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  try {
    for (let left = ROOM_NEEDED + ROOM_FOR_EACH_PERSON * day().plan.people; left > 0; left--) {
      if (!(await write(left))) return false;
    }
    return true;
  } finally {
    database.close();
    await new Promise((done) => {
      Object.assign(indexedDB.deleteDatabase(TRIAL), { onsuccess: done, onerror: done, onblocked: done });
    });
  }
}

/** @type {Record<string, () => Promise<boolean>>} */
const READY_CHECKS = {
  offline: async () => (await keepPageOffline().catch(() => false)) || opensOffline(),
  persistent: () => navigator.storage.persist().then(() => true),
  items: async () => {
    const wanted = day().plan.pack.concat(day().plan.shared);
    return wanted.length > 0 && wanted.every((id) => items.has(id));
  },
  audio: soundsAreHere,
  microphone: microphoneWorks,
  space: hasSpace,
};

export async function runChecks() {
  /** @type {Record<string, boolean>} */
  const checks = {};
  for (const [name, check] of Object.entries(READY_CHECKS)) {
    checks[name] = await Promise.resolve()
      .then(check)
      .catch(() => false);
  }
  return checks;
}
