// Before setting out: enrolling this phone, fetching its pack, and checking that it can do without a signal.

import { el, picture } from "../../../annotation/static/phone/js/dom.js";
import { goOn, settle } from "../../../annotation/static/phone/js/flow.js";
import { fetchSounds, keepPageOffline, opensOffline } from "../../../annotation/static/phone/js/later/offline.js";
import { send } from "../../../annotation/static/phone/js/network.js";
import { items, keepItems } from "../../../annotation/static/phone/js/pack.js";
import { canRecord } from "../../../annotation/static/phone/js/recorder.js";
import { boot, screens } from "../../../annotation/static/phone/js/registry.js";
import { showMessage } from "../../../annotation/static/phone/js/screen.js";
import { randomHex, state, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { kit, language } from "../../../annotation/static/phone/js/words.js";
import { day, phoneKey, tell } from "./day.js";
import { deskButton, showDesk, sideBySide } from "./parts.js";

const ROOM_NEEDED = 50e6;
const ROOM_FOR_EACH_PERSON = 5e6;
/** Why the server last turned this phone away. */
let turnedAway = "";

/** @param {Values} fields */
async function askServer(fields) {
  const body = JSON.stringify({ ticket: day().ticket, public_key: phoneKey(), ...fields });
  const reply = await (
    await send(boot.extension.briefing, "POST", body, { "Content-Type": "application/json" })
  ).json();
  turnedAway = reply.error ? reply.error.code : "";
  return reply;
}

async function fetchBriefing() {
  const { plan, items: arrived } = await askServer({ deal: !day().hands });
  if (!plan) throw new Error("not a briefing");
  await update((fresh, tables) => {
    const today = day(fresh);
    keepItems(tables, arrived);
    // Hands that have been dealt overlap only if the rest are dealt from the same pack.
    today.plan = today.hands ? { ...today.plan, rates: plan.rates } : plan;
    today.step = Math.min(today.step, today.plan.steps.length - 1);
    fresh.joined = true;
  });
}

/** Takes the ticket out of the address, where a participant could read it, and enrols if this is the first visit. */
export async function setUp() {
  const ticket = location.hash.slice(1);
  if (ticket || !state.extra) {
    const counts = { step: 0, cards: 0, hands: 0, turns: 0, bundled: 0 };
    await update((fresh) => {
      fresh.extra = fresh.extra || { ticket, secretKey: randomHex(32), language, withdrawn: [], ...counts };
      day(fresh).ticket = ticket || day(fresh).ticket;
    });
    history.replaceState(null, "", location.pathname);
  }
  if (!day().plan) await fetchBriefing().catch(() => {});
  if (day().plan) settle();
}

export function showNotEnrolled() {
  showMessage("not-enrolled", "courtyard", boot.extension.phrases[turnedAway ? "no_place" : "enrol_needs_signal"], {
    actions: [deskButton("try_again", "go", () => setUp().then(goOn), "main")],
  });
}

async function microphoneWorks() {
  if (!kit.design.consent.record) return true;
  if (!canRecord()) return false;
  (await navigator.mediaDevices.getUserMedia({ audio: true })).getTracks().forEach((track) => track.stop());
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
  space: async () => {
    const { quota = 0, usage = 0 } = await navigator.storage.estimate();
    return quota - usage > ROOM_NEEDED + ROOM_FOR_EACH_PERSON * day().plan.people;
  },
};

export function isReady() {
  const { checks } = day();
  return !!checks && Object.values(checks).every(Boolean);
}

screens.ready = async () => {
  showDesk("checking", tell("checking"), [picture("courtyard", "scene")]);
  await fetchBriefing().then(sync, () => {});
  /** @type {Record<string, boolean>} */
  const checks = {};
  for (const [name, check] of Object.entries(READY_CHECKS))
    checks[name] = await Promise.resolve()
      .then(check)
      .catch(() => false);
  await update((fresh) => (day(fresh).checks = checks));
  await askServer({ checks }).catch(() => {});
  const lasting = checks.persistent && (await navigator.storage.persisted());
  const lines = Object.entries(checks).map(([name, passed]) =>
    el(
      "li",
      { class: passed ? "passed" : "failed", "data-check": name },
      picture(passed ? "tick" : "cross"),
      el("span", {}, tell((passed ? "ok_" : "not_") + name)),
    ),
  );
  const notes = [turnedAway && "no_place", checks.persistent && !lasting && "not_lasting"];
  showDesk(
    "ready",
    tell(isReady() ? "is_ready" : "is_not_ready"),
    [
      el("ul", { class: "checks" }, ...lines),
      ...notes.map((name) => name && el("p", { class: "warning" }, tell(name))),
    ],
    [sideBySide(deskButton("check_again", "undo", screens.ready), deskButton("begin", "go", screens.run, "main"))],
  );
};
