// Before setting out: enrolling this phone, fetching its pack, and checking that it can do without a signal.

import { inApp, onIphone } from "../../../annotation/static/phone/js/browser.js";
import { el, picture } from "../../../annotation/static/phone/js/dom.js";
import { goOn, settle } from "../../../annotation/static/phone/js/flow.js";
import { replyOf, send, troubleOf } from "../../../annotation/static/phone/js/network.js";
import { keepItems } from "../../../annotation/static/phone/js/pack.js";
import { boot, hooks, screens } from "../../../annotation/static/phone/js/registry.js";
import { showMessage } from "../../../annotation/static/phone/js/screen.js";
import { randomHex, state, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { language, phraseWording } from "../../../annotation/static/phone/js/words.js";
import { hasBetterPlace, mayBeErased, offerBetterPlace } from "./arriving.js";
import { runChecks } from "./checks.js";
import { day, phoneKey, tell } from "./day.js";
import { deskButton, showDesk, sideBySide } from "./parts.js";

/** Why the server last turned this phone away. */
let turnedAway = "";
/** The phrase for why it could not enrol, if it was not turned away. */
let enrolTrouble = "";

/** @param {Values} fields */
async function askServer(fields) {
  const body = JSON.stringify({ ticket: day().ticket, public_key: phoneKey(), ...fields });
  const reply = await replyOf(
    await send(boot.extension.briefing, "POST", body, { "Content-Type": "application/json" }),
  );
  turnedAway = reply.error ? reply.error.code : "";
  return reply;
}

/** @param {Day} today @param {Rates} rates */
function takeRates(today, rates) {
  today.plan.rates = rates;
  if (rates.key) today.rates = { ...today.rates, [rates.key]: rates };
}

hooks.reply.push(({ pay }, fresh) => pay && pay.session && day(fresh).plan && takeRates(day(fresh), pay.session));

async function fetchBriefing() {
  const { plan, items: arrived } = await askServer({ deal: !day().hands });
  if (!plan) throw new Error("not a briefing");
  await update((fresh, tables) => {
    const today = day(fresh);
    keepItems(tables, arrived);
    // Hands that have been dealt overlap only if the rest are dealt from the same pack.
    today.plan = today.hands ? today.plan : plan;
    takeRates(today, plan.rates);
    // Cards that were withdrawn elsewhere are not to be given out here.
    today.withdrawn = Array.from(new Set([...today.withdrawn, ...(plan.withdrawn || [])]));
    today.step = Math.min(today.step, today.plan.steps.length - 1);
    fresh.joined = true;
  });
}

/** Enrols if this is the first visit, and then takes the ticket out of the address, where a participant could read it. */
export async function setUp() {
  const ticket = location.hash.slice(1);
  if (ticket || !state.extra) {
    const counts = { step: 0, cards: 0, hands: 0, turns: 0 };
    await update((fresh) => {
      fresh.extra = fresh.extra || { ticket, secretKey: randomHex(32), language, withdrawn: [], ...counts };
      day(fresh).ticket = ticket || day(fresh).ticket;
    });
  }
  if (!day().plan && !hasBetterPlace()) await fetchBriefing().catch((error) => (enrolTrouble = troubleOf(error)));
  if (!day().plan) return;
  history.replaceState(null, "", location.pathname);
  settle();
}

export function showNotEnrolled() {
  const tryAgain = () => setUp().then(goOn);
  if (hasBetterPlace()) return offerBetterPlace(() => update((fresh) => (day(fresh).stays = true)).then(tryAgain));
  const own = !day().ticket ? "no_ticket" : turnedAway ? "no_place" : "enrol_" + enrolTrouble;
  showMessage("not-enrolled", "courtyard", boot.extension.phrases[own] || phraseWording(enrolTrouble), {
    actions: [deskButton("try_again", "go", tryAgain, "main")],
  });
}

export function isReady() {
  const { checks } = day();
  return !!checks && Object.values(checks).every(Boolean);
}

screens.ready = async () => {
  showDesk("checking", tell("checking"), [picture("courtyard", "scene")]);
  const planBefore = day().plan.tag;
  await fetchBriefing().then(sync, () => {});
  const checks = await runChecks();
  await update((fresh) => (day(fresh).checks = checks));
  const { tag, short = 0 } = day().plan;
  const reply = await askServer({ checks, tag }).catch(() => null);
  const lasting = !checks.persistent || (await navigator.storage.persisted());
  const lines = Object.entries(checks).map(([name, passed]) =>
    el(
      "li",
      { class: passed ? "passed" : "failed", "data-check": name },
      picture(passed ? "tick" : "cross"),
      el("span", {}, tell((passed ? "ok_" : "not_") + name)),
    ),
  );
  const lacking = (reply && reply.short) || short;
  const notes = [
    turnedAway && "no_place",
    !reply && "plan_not_checked",
    reply && reply.changed && "plan_not_taken",
    planBefore && planBefore !== tag && "plan_taken",
    lacking && "pack_short",
    inApp() ? "not_saved_in_app" : mayBeErased() ? "iphone_erases" : !lasting && !onIphone() && "not_lasting",
  ];
  showDesk(
    "ready",
    tell(isReady() ? "is_ready" : "is_not_ready"),
    [
      ...notes.map((name) => name && el("p", { class: "warning", "data-note": name }, tell(name, lacking))),
      el("ul", { class: "checks" }, ...lines),
    ],
    [sideBySide(deskButton("check_again", "undo", screens.ready), deskButton("begin", "go", screens.run, "main"))],
  );
};
