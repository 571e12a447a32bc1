// The screens beside the main path: help, stopping, what is stored where, and one's own choices.

import { onIphone } from "../browser.js";
import { el, picture, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { askConsent } from "../intro.js";
import { languageButtons } from "../language.js";
import { currentPerson, todayOf } from "../records.js";
import { boot, hooks, screens, visit } from "../registry.js";
import { badge, show, showMessage, tool, view, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { whereabouts } from "../whereabouts.js";
import { digits, kit, language, phrase, phraseWording, spoken } from "../words.js";
import { keepDraft } from "./drafts.js";
import { opensOffline } from "./offline.js";

/**
 * What other modules add to the menus, for whoever has the turn: lines under the thanks, and buttons.
 * @type {Record<"stop" | "more" | "status", ((person: Person) => Content)[]>}
 */
export const menuParts = { stop: [], more: [], status: [] };

/** @param {"stop" | "more" | "status"} menu */
function addedTo(menu) {
  const person = currentPerson();
  return person ? menuParts[menu].map((part) => part(person)) : [];
}

export function backButton() {
  return wideButton("back", "go", phrase("go_on"), goOn, "main");
}

/** @param {Question} question @param {() => any} giveUp */
screens.help = (question, giveUp) => {
  const taught = kit.design.story.length + kit.design.practice.length > 0;
  showMessage("help", "unsure", question.help || phraseWording("help"), {
    actions: [
      wideButton("back", "undo", phrase("try_again"), goOn, "main"),
      wideButton("still-unclear", "skip", phrase("still_unclear"), giveUp),
    ],
    tools: [taught && tool("story", () => screens.story(currentPerson()))],
  });
};

/** Where the answers are, in whole sentences. @returns {Speech[]} */
function whereAnswersAre() {
  const { waiting, arrived, others, clips, sent } = whereabouts();
  const lines = [
    waiting > 0 && phrase("on_phone_long", waiting),
    others > 0 && phrase("others_on_phone_long", others),
    clips > 0 && phrase("clips_on_phone_long", clips),
    !sent && !(waiting + others + clips) && phrase("changes_on_phone_long"),
    arrived > 0 && phrase("arrived_long", arrived),
    state.reviewing && phrase("held_long", state.reviewing),
    sent && phrase("nothing_waiting"),
    visit.refused && phrase("link_closed"),
  ];
  return lines.flatMap((line) => (line ? [/** @type {Speech} */ ([line, language])] : []));
}

/** Lines that keep themselves true as answers arrive. */
function liveAccount() {
  const account = el("div", { class: "card account", "aria-live": "polite" });
  const draw = () => {
    account.textContent = "";
    whereAnswersAre().forEach(([line]) => account.append(el("p", {}, line)));
  };
  hooks.change.push(function redraw() {
    if (account.isConnected) draw();
    else hooks.change = hooks.change.filter((hook) => hook !== redraw);
  });
  draw();
  return account;
}

screens.status = async () => {
  sync();
  const reach = !window.isSecureContext ? "plain_http" : (await opensOffline()) ? "works_offline" : "not_yet_offline";
  const note = phraseWording(boot.preview ? "preview" : reach);
  show({
    name: "status",
    body: [
      el("h1", { dir: "auto" }, kit.title),
      liveAccount(),
      ...addedTo("status"),
      worded("p", note),
      onIphone() && worded("p", phraseWording("iphone_storage")),
    ],
    actions: [backButton()],
    speech: [...whereAnswersAre(), spoken(note)],
  });
};

screens.stop = async () => {
  visit.tab.turn = "";
  await keepDraft().catch(() => {});
  sync();
  const person = currentPerson();
  if (!person) return goOn();
  const thanks = phrase("thanks", todayOf(person).answers);
  show({
    name: "stop",
    body: [
      picture("courtyard", "scene"),
      el("h1", {}, thanks),
      el("p", { class: "mine" }, phrase("your_number"), badge(person)),
      ...addedTo("stop"),
      liveAccount(),
    ],
    actions: [backButton()],
    speech: [[thanks, language], ...whereAnswersAre()],
    tools: [tool("more", screens.more)],
  });
};

screens.more = () => {
  const { consent } = kit.design;
  const mute = async () => {
    await update((fresh) => (fresh.muted = !fresh.muted));
    screens.more();
  };
  show({
    name: "more",
    body: [
      el("h1", {}, phrase("more")),
      el("div", { class: "pairs" }, ...addedTo("more")),
      wideButton("mute", "hear", state.muted ? phrase("sound_on") : phrase("sound_off"), mute),
      !boot.preview &&
        !boot.extension &&
        wideButton("personal-code", "phone", phrase("other_phone"), screens.personalCode),
      consent.publish &&
        wideButton("publishing", "tick", phrase("about_publishing"), () => askConsent("publish", goOn)),
      consent.record &&
        wideButton("recording", "microphone", phrase("about_recording"), () => askConsent("record", goOn)),
      kit.limits && !boot.extension && wideButton("limits", "story", phrase("about_limits"), screens.limits),
      wideButton("withdraw", "erase", phrase("erase"), screens.withdraw, "grave"),
    ],
    actions: [backButton()],
    tools: languageButtons(goOn),
  });
};

/** @type {string | undefined} */
let codeWantedFor;
hooks.request.push((body) => (body.code_for = codeWantedFor));
hooks.reply.push((reply, fresh) => {
  const person = reply.personal_code && fresh.people[reply.personal_code.person];
  if (person) person.personalCode = reply.personal_code.code;
});

screens.personalCode = () => {
  const uid = state.current;
  if (!uid) return goOn();
  codeWantedFor = uid;
  showPersonalCode(uid, "fetching");
  // Not awaited: on a bad link it takes most of a minute, and every button must work meanwhile.
  sync().then(() => {
    codeWantedFor = undefined;
    if (view && view.name === "personal-code" && state.current === uid)
      showPersonalCode(uid, visit.trouble || "closed");
  });
};

/** @param {string} uid @param {string} otherwise The phrase to show while there is no code. */
function showPersonalCode(uid, otherwise) {
  const code = state.people[uid].personalCode;
  if (!code) return showMessage("personal-code", "courtyard", phraseWording(otherwise), { actions: [backButton()] });
  const grouped = digits(code.replace(/\d{4}(?=\d)/g, "$& "));
  show({
    name: "personal-code",
    body: [
      el("h1", {}, phrase("code_help")),
      el("p", { class: "card", dir: "ltr" }, location.host + "/j"),
      el("p", { class: "card code", "data-code": "" }, el("bdo", { dir: "ltr" }, grouped)),
    ],
    actions: [backButton()],
    speech: [spoken(phraseWording("code_help")), [Array.from(digits(code)).join(", "), language]],
  });
}
