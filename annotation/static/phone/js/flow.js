// Which screen comes next, decided from the stored state alone, so that a reload lands in the same place.

import { drawPicture, el } from "./dom.js";
import { askConsent, teach } from "./intro.js";
import { askAbout } from "./item.js";
import { nextItem } from "./pack.js";
import { currentPerson, doneToday } from "./records.js";
import { boot, hooks, screens, visit } from "./registry.js";
import { showWaiting, view } from "./screen.js";
import { state } from "./store.js";
import { awaitsPersonalCode, sync, syncIn } from "./sync.js";
import { fetchKit, kit, useLanguage, useNewestKit } from "./words.js";

/** @type {Promise<any> | null} */
let restOfClient = null;

/** The part of the client and of the kit that the first question could do without. */
export async function loadTheRest() {
  if (boot.later && !restOfClient) {
    restOfClient = new Promise((resolve, reject) => {
      document.head.append(Object.assign(el("script", { src: boot.later }), { onload: resolve, onerror: reject }));
    });
    restOfClient.catch(() => (restOfClient = null));
  }
  await Promise.all([restOfClient, fetchKit()]);
  /** @type {NodeListOf<HTMLElement>} */
  const undrawn = document.querySelectorAll("[data-picture]:empty");
  undrawn.forEach(drawPicture);
}

/** @param {string} name @param {...any} details */
export async function openScreen(name, ...details) {
  if (!screens[name] || !kit.tag) await loadTheRest();
  await screens[name](...details);
}

/** Fetches all that working with no signal needs, and keeps trying until it has. */
export function settle() {
  if (visit.settled) return;
  visit.settled = true;
  const fetchAll = () =>
    loadTheRest().then(
      () => screens.prepare(),
      // The server was updated under this page, and no longer has the rest of it.
      () => (visit.outdated && !visit.cutOff && !screens.prepare ? location.reload() : setTimeout(fetchAll, 5000)),
    );
  setTimeout(() => {
    sync();
    fetchAll();
  }, 300);
}

screens.finished = (/** @type {Person} */ person) => {
  const knows = person.dealt && !person.queue.length && !state.unsent && !visit.cutOff;
  if (!visit.cutOff) syncIn(knows ? 30000 : view && view.idle ? 3000 : 0);
  if (knows || !visit.asksForPacks) showWaiting("finished");
  else showWaiting(visit.cutOff ? "needs_signal" : "fetching");
  if (knows) settle();
};

/** @param {Person} person */
function work(person) {
  if (state.status !== "open") {
    syncIn(60000);
    return showWaiting(state.status === "closed" || state.status === "revoked" ? "closed" : "paused");
  }
  if (kit.daily_cap && doneToday(person) >= kit.daily_cap) return showWaiting("enough_today");
  const item = nextItem(person);
  if (!item) return screens.finished(person);
  settle();
  return askAbout(person, item);
}

export async function goOn() {
  const person = currentPerson();
  if (!person || !person.draft || !person.draft.asked.length) useNewestKit();
  if (hooks.route.some((hook) => hook())) return;
  const joining = !state.joined || awaitsPersonalCode();
  if (joining && (visit.refused || (!boot.open && !state.seq))) return showWaiting("link_closed");
  if (awaitsPersonalCode()) return showWaiting(visit.cutOff ? "needs_signal" : "fetching");
  if (!person) return Object.keys(state.people).length ? openScreen("who") : screens.welcome();
  useLanguage(person.language);
  const { consent, story, practice } = kit.design;
  if (!person.consent || !person.consent.take_part || person.consent.version < kit.consent_since)
    return screens.consent();
  if (consent.publish && person.consent.publish === undefined) return askConsent("publish", goOn);
  if (person.taught < story.length + practice.length) return teach(person.taught);
  return work(person);
}
