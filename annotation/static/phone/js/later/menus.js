// The screens beside the main path: help, stopping, what is stored where, and one's own choices.

import { keepDraft } from "../answers.js";
import { el, picture, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { askConsent, languageButtons } from "../intro.js";
import { currentPerson, doneToday } from "../records.js";
import { boot, hooks, screens, visit } from "../registry.js";
import { badge, notice, show, showMessage, tool, view, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { digits, kit, language, phrase, phraseWording, spoken } from "../words.js";
import { opensOffline } from "./offline.js";

function backButton() {
  return wideButton("back", "go", phrase("go_on"), goOn, "main");
}

/** @param {Partial<Person>} changes */
async function changePerson(changes) {
  await update((fresh) => Object.assign(currentPerson(fresh) || {}, changes));
  await goOn();
}

/** @param {Question} question @param {() => any} giveUp */
screens.help = (question, giveUp) => {
  const taught = kit.design.story.length + kit.design.practice.length > 0;
  showMessage("help", "unsure", question.help || phraseWording("help"), {
    actions: [
      wideButton("back", "undo", phrase("try_again"), goOn, "main"),
      wideButton("still-unclear", "skip", phrase("still_unclear"), giveUp),
    ],
    tools: [taught && tool("story", () => changePerson({ taught: 0 }))],
  });
};

/** Where the answers are, in whole sentences. @returns {Speech[]} */
function whereAnswersAre() {
  const waiting = state.waiting || Math.min(state.unsent, 1);
  const lines = [
    waiting > 0 && phrase("on_phone_long", waiting),
    state.clips > 0 && phrase("clips_on_phone_long", state.clips),
    state.arrived > 0 && phrase("arrived_long", state.arrived),
    !waiting && !state.clips && phrase("nothing_waiting"),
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
    body: [el("h1", { dir: "auto" }, kit.title), liveAccount(), worded("p", note)],
    actions: [backButton()],
    speech: [...whereAnswersAre(), spoken(note)],
  });
};

screens.stop = async () => {
  await keepDraft().catch(() => {});
  sync();
  const person = currentPerson();
  if (!person) return goOn();
  const thanks = phrase("thanks", doneToday(person));
  show({
    name: "stop",
    body: [
      picture("courtyard", "scene"),
      el("h1", {}, thanks),
      el("p", { class: "mine" }, phrase("your_number"), badge(person)),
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
      wideButton("mute", "hear", state.muted ? phrase("sound_on") : phrase("sound_off"), mute),
      !boot.preview &&
        !boot.extension &&
        wideButton("personal-code", "phone", phrase("other_phone"), screens.personalCode),
      consent.publish &&
        wideButton("publishing", "tick", phrase("about_publishing"), () => askConsent("publish", goOn)),
      consent.record &&
        wideButton("recording", "microphone", phrase("about_recording"), () => askConsent("record", goOn)),
      wideButton("withdraw", "erase", phrase("erase"), screens.withdraw, "grave"),
    ],
    actions: [backButton()],
    tools: languageButtons(() => changePerson({ language })),
  });
};

/** @type {string | undefined} */
let codeWantedFor;
hooks.request.push((body) => (body.code_for = codeWantedFor));
hooks.reply.push((reply, fresh) => {
  const person = reply.personal_code && fresh.people[reply.personal_code.person];
  if (person) person.personalCode = reply.personal_code.code;
});

screens.personalCode = async () => {
  codeWantedFor = state.current || undefined;
  await sync();
  codeWantedFor = undefined;
  const code = /** @type {Person} */ (currentPerson()).personalCode;
  if (!code) return notice(phrase("needs_signal"));
  if (!view || view.name !== "more") return;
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
};
