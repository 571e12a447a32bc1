// Notices from the team. Each is shown once to each person, between items, and can be read again.

import { el, picture, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { currentPerson, queueRecord } from "../records.js";
import { boot, hooks, screens, visit } from "../registry.js";
import { attempt, button, notice, show, tool, view, wideButton } from "../screen.js";
import { hush, play, sound } from "../speech.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { kit, phrase, spoken, useLanguage } from "../words.js";
import { menuParts } from "./menus.js";

/** The notice on the screen. */
let noticeShown = "";

/** One that is only recorded waits until its recording is on the phone. */
function noticesHere() {
  return (state.notices || []).filter(({ text, kept }) => text || kept);
}

/** @param {Person} person @param {TeamNotice} sent */
function hasOpened(person, { id, opened }) {
  return opened.includes(person.uid) || (person.opened || []).includes(id);
}

/** @param {string} address */
async function playNotice(address) {
  hush();
  const shown = view;
  const recording = await sound(address, true).catch(() => {});
  if (view !== shown) return;
  if (recording) await play(recording);
  else notice(phrase("needs_signal"));
}

/** @param {Person} person @param {TeamNotice} sent @param {() => any} then */
function showNotice({ uid }, sent, then) {
  const { id, text, voice } = sent;
  const onward = async () => {
    await update((fresh, tables) => {
      const person = fresh.people[uid];
      if (!person || hasOpened(person, sent)) return;
      person.opened = [...(person.opened || []), id];
      queueRecord(fresh, tables, { kind: "notice_opened", person: uid, notice: id });
    });
    sync();
    await then();
  };
  noticeShown = id;
  show({
    name: "notice",
    body: [
      picture("speak", "scene"),
      el("h1", {}, phrase(text ? "notice" : "hear_notice")),
      text && worded("p", text, "card reading"),
    ],
    actions: [wideButton("continue", "go", phrase("next"), onward, "main")],
    speech: text && !voice ? [spoken(text)] : [],
    tools: [voice && tool("hear", () => void playNotice(voice), button)],
  });
  if (voice && !state.muted) playNotice(voice);
}

/** From the newest to the oldest. @param {Person} person @param {number} [place] */
screens.notices = (person, place = 0) => {
  const sent = noticesHere().reverse()[place];
  if (!sent) return goOn();
  showNotice(person, sent, () => screens.notices(person, place + 1));
};

// Before the study's state is looked at, since a notice may be what says why it is paused.
hooks.route.push(() => {
  const person = currentPerson();
  if (!person || !person.consent || !person.consent.take_part || person.draft || visit.resuming || !kit.tag)
    return false;
  const beingTaught = state.status === "open" && person.taught < kit.design.story.length + kit.design.practice.length;
  const sent = !beingTaught && noticesHere().find((one) => !hasOpened(person, one));
  if (!sent) return false;
  useLanguage(person.language);
  showNotice(person, sent, goOn);
  return true;
});

menuParts.more.push(
  (person) =>
    noticesHere().length > 0 && wideButton("notices", "hear", phrase("notices"), () => screens.notices(person)),
);

// A field session has a facilitator to tell people things.
hooks.request.push((body) => {
  if (body.news && !boot.extension) body.notices = state.noticesTag || "";
});

hooks.reply.push(({ notices }, fresh) => {
  if (!notices) return;
  const kept = (fresh.notices || []).filter((one) => one.kept).map((one) => one.id);
  fresh.notices = notices.list.map((/** @type {TeamNotice} */ one) => ({ ...one, kept: kept.includes(one.id) }));
  fresh.noticesTag = notices.tag;
});

let fetchingNotices = false;

async function keepRecordings() {
  for (const { id, voice, kept } of state.notices || []) {
    if (!voice || kept) continue;
    await sound(voice, true);
    await update((fresh) => (fresh.notices || []).forEach((one) => one.id === id && (one.kept = true)));
  }
}

hooks.synced.push(async () => {
  const takenBack = view && view.name === "notice" && !(state.notices || []).some(({ id }) => id === noticeShown);
  if (takenBack) attempt(goOn);
  if (fetchingNotices) return;
  fetchingNotices = true;
  // The next sync tries again.
  await keepRecordings().catch(() => {});
  fetchingNotices = false;
});
