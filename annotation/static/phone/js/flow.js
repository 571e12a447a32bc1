// Which screen comes next, decided from the stored state alone, so that a reload lands in the same place.

import { drawPicture, el } from "./dom.js";
import { askConsent, teach } from "./intro.js";
import { askAbout } from "./item.js";
import { resumeLanguage } from "./language.js";
import { noSignal } from "./network.js";
import { missingItems, nextItem } from "./pack.js";
import { currentPerson, todayOf } from "./records.js";
import { boot, hooks, screens, visit } from "./registry.js";
import { showWaiting, view } from "./screen.js";
import { state } from "./store.js";
import { sync, syncIn } from "./sync.js";
import { fetchKit, kit, useNewestKit } from "./words.js";

/** @type {Promise<any> | null} */
let restOfClient = null;

/** The part of the client and of the kit that the first question could do without. */
export async function loadTheRest() {
  if (boot.later && !restOfClient) {
    restOfClient = new Promise((resolve, reject) => {
      document.head.append(Object.assign(el("script", { src: boot.later }), { onload: resolve, onerror: reject }));
    }).catch(noSignal);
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
      // The rest is what takes in the server's news.
      () => Promise.all([screens.prepare(), sync()]),
      () => {
        if (!visit.cutOff) sync();
        // The server was updated under this page, and no longer has the rest of it.
        if (visit.outdated && !visit.cutOff && !screens.prepare) location.reload();
        else setTimeout(fetchAll, 5000);
      },
    );
  setTimeout(fetchAll, 300);
}

screens.finished = (/** @type {Person} */ person) => {
  const knows = person.dealt && !missingItems().length && !state.unsent && !visit.cutOff;
  if (!visit.cutOff) syncIn(knows ? 30000 : view && view.idle ? 3000 : 0);
  if (knows || !visit.asksForPacks) showWaiting("finished");
  else showWaiting(visit.trouble || "fetching");
  if (knows) settle();
};

/** @param {Person} person */
function work(person) {
  if (kit.daily_cap && todayOf(person).count >= kit.daily_cap) return showWaiting("enough_today");
  const item = nextItem(person);
  if (!item) return screens.finished(person);
  settle();
  return askAbout(person, item);
}

export async function goOn() {
  const person = currentPerson();
  if (!person || !person.draft || !person.draft.asked.length) useNewestKit();
  visit.tab.turn = state.current;
  if (hooks.route.some((hook) => hook())) return;
  await resumeLanguage(person);
  if (!state.joined && (visit.refused || (!boot.open && !state.seq))) return showWaiting("link_closed");
  if (visit.resuming) return showWaiting(visit.trouble || visit.resuming);
  if (!person) return Object.keys(state.people).length ? openScreen("who") : screens.welcome();
  if (state.status !== "open") return openScreen("rest", person);
  const { consent, story, practice } = kit.design;
  if (!person.consent || !person.consent.take_part || person.consent.version < kit.consent_since)
    return screens.consent();
  if (consent.publish && person.consent.publish === undefined) return askConsent("publish", goOn);
  if (kit.limits && visit.asksForPacks && !person.without) {
    if (!screens.limits) await loadTheRest();
    return screens.limits();
  }
  if (person.taught < story.length + practice.length) return teach(person.taught);
  for (const hook of hooks.beforeItem) if (await hook(person)) return;
  return work(person);
}
