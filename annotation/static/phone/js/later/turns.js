// Whose turn it is: handing a shared phone over, coming back to one's own work, and a personal code.

import { el } from "../dom.js";
import { goOn } from "../flow.js";
import "../listed.js";
import { currentPerson, seatPerson } from "../records.js";
import { boot, hooks, screens, visit } from "../registry.js";
import { attempt, badge, show, stepButton, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { kit, phrase, phraseWording, spoken, useLanguage } from "../words.js";
import { closeDraft } from "./drafts.js";
import "./newcomers.js";

// Put in the address once its personal code has been used, so that a reload is told from the code being typed again.
const CODE_USED = "#in";

/** Ends the present turn, and with it undo, and begins another's. @param {State} fresh @param {Tables} tables @param {string | null} uid */
async function passTurn(fresh, tables, uid) {
  const person = currentPerson(fresh);
  if (person) {
    for (const hook of hooks.turnEnds) await hook(person, fresh, tables);
    await closeDraft(fresh, tables, person);
    person.last = null;
  }
  fresh.current = uid;
  visit.item = null;
}

/** @param {string | null} uid */
export async function handOver(uid) {
  await update((fresh, tables) => passTurn(fresh, tables, uid));
  if (boot.listed) history.replaceState(null, "", CODE_USED);
  sync();
  await goOn();
}

/** A turn lasts until Stop, and only in the tab where it was taken. After that, anyone may be holding the phone. */
function mayBeAnother() {
  return Object.keys(state.people).length > 1 && !!state.current && visit.tab.turn !== state.current;
}

/** Before the first screen, on a phone that is shared, was opened by a personal code, or has an old draft. */
screens.arrive = async () => {
  if (boot.personal && (location.hash !== CODE_USED || !state.joined)) {
    const holder = Object.values(state.people).find((person) => person.personalCode === boot.code);
    // Someone on the roster comes by their link every day, and finds their place as they left it.
    const theirTurn = holder && holder.uid === state.current;
    if (!theirTurn) await update((fresh, tables) => passTurn(fresh, tables, holder ? holder.uid : null));
    if (holder) history.replaceState(null, "", CODE_USED);
    else visit.resuming = "fetching";
  } else if (mayBeAnother()) await update((fresh, tables) => passTurn(fresh, tables, null));
  // Release 1.0.0's drafts do not hold their questions, so one of another version can only be sent as it is.
  const { draft } = currentPerson() || {};
  if (!draft || !draft.item || draft.questions || draft.version === kit.version) return;
  await update((fresh, tables) => closeDraft(fresh, tables, /** @type {Person} */ (currentPerson(fresh))));
};

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && mayBeAnother()) attempt(() => handOver(null));
});

hooks.request.push((body) => {
  if (visit.resuming === "fetching") body.invite = boot.code;
});

hooks.reply.push(async ({ resumed }, fresh, tables, body) => {
  if (visit.resuming !== "fetching" || !body.invite) return;
  if (!resumed) return;
  const { uid, language, consent, without } = resumed;
  const known = fresh.people[uid];
  const person =
    known || Object.assign(seatPerson(fresh, uid, language || fresh.language || boot.language), { consent, without });
  person.personalCode = boot.code;
  person.listed = person.listed || boot.listed === uid;
  if (resumed.background_asked) person.told = person.told || [];
  // Someone on the roster who has yet to begin does so here, like any newcomer.
  if (!known && person.listed && !consent) for (const hook of hooks.newcomer) hook(person, fresh);
  else if (!known) Object.assign(person, { taught: Infinity, visiting: true });
  await passTurn(fresh, tables, uid);
});

hooks.route.push(() => {
  const person = currentPerson();
  if (!person || !person.listed || person.consent || visit.resuming) return false;
  useLanguage(person.language);
  screens.welcome();
  return true;
});

hooks.synced.push((reply, body) => {
  if (visit.resuming !== "fetching" || !body.invite) return;
  visit.resuming = reply.resumed ? "" : "link_closed";
  if (reply.resumed) history.replaceState(null, "", CODE_USED);
});

screens.turn = () => handOver(null);

screens.who = () => {
  const returning = Object.values(state.people).map((person) =>
    stepButton({ class: "person", "data-person": String(person.number) }, () => handOver(person.uid), badge(person)),
  );
  show({
    name: "who",
    body: [el("h1", { class: "message" }, phrase("who")), el("div", { class: "people" }, ...returning)],
    actions: [wideButton("continue", "turn", phrase("someone_new"), screens.welcome, "main")],
    speech: [spoken(phraseWording("who"))],
  });
};
