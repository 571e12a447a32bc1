// Enrolling a walk-in: their age, each consent by itself, and a background that they may decline.

import { releaseClip } from "../../../annotation/static/phone/js/answers.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { microphoneButton, playButton } from "../../../annotation/static/phone/js/microphone.js";
import { giveConsent, queueRecord, seatPerson } from "../../../annotation/static/phone/js/records.js";
import { boot, screens } from "../../../annotation/static/phone/js/registry.js";
import { notice, showMessage, wideButton } from "../../../annotation/static/phone/js/screen.js";
import { state, transact, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { kit, language, phrase } from "../../../annotation/static/phone/js/words.js";
import { askBackground } from "./background.js";
import { codeFor, day, latinDigits, shortCode, tell, uidFor } from "./day.js";
import { handAt } from "./deal.js";
import { backTo, backTool, deskButton, labelled, numberBox, showDesk, sideBySide } from "./parts.js";

/** @param {State} fresh @param {Tables} tables @param {string} code @param {string} how */
export function enrolPerson(fresh, tables, code, how) {
  const person = seatPerson(fresh, uidFor(code), language);
  /** @type {Seat} */
  const extra = { code, how, saw: {}, finished: {}, answering: {} };
  // The number on their badge is the one on their card.
  Object.assign(person, { extra, number: +code.split("-")[2] });
  person.papers.push(queueRecord(fresh, tables, { kind: "person", person: person.uid, code, language }));
  return person;
}

function nextCard() {
  let number = day().cards + 1;
  const used = (/** @type {string} */ code) => uidFor(code) in state.people || day().withdrawn.includes(code);
  while (used(codeFor(day().plan.slot, number))) number++;
  return codeFor(day().plan.slot, number);
}

screens.enrol = (code = nextCard()) => {
  if (state.status === "closed") return showDesk("closed", phrase("closed"), [], [backTo(screens.people)]);
  showDesk(
    "enrol",
    tell("is_adult"),
    [
      el("p", { class: "card code", "data-code": code }, tell("card", shortCode(code))),
      el("p", { class: "aside" }, tell("adults_only")),
      deskButton("has_card", "phone", () => screens.typeCard(screens.enrol)),
    ],
    [
      deskButton("adult_tap", "tick", () => takeConsent(code, "tap"), "main"),
      deskButton("adult_voice", "microphone", () => takeConsent(code, "voice")),
    ],
  );
};

/** A card that another of the session's phones gave out. @param {(code: string) => any} then */
screens.typeCard = (then) => {
  const [slot, number] = [numberBox("slot"), numberBox("number")];
  const read = () => {
    const parts = [slot, number].map((box) => latinDigits(box.value).trim());
    if (!parts.every((part) => /^\d{1,3}$/.test(part)) || !+parts[1]) return notice(tell("not_a_card"));
    const code = codeFor(+parts[0], +parts[1]);
    if (day().withdrawn.includes(code)) return notice(tell("has_withdrawn"));
    return uidFor(code) in state.people ? screens.person(uidFor(code)) : then(code);
  };
  const boxes = sideBySide(labelled(tell("before_dash"), slot), labelled(tell("after_dash"), number));
  showDesk(
    "type-card",
    tell("card_number"),
    [boxes],
    [sideBySide(backTo(screens.people), deskButton("find", "go", read, "main"))],
  );
};

/** Asks each consent aloud. Nothing is stored of a newcomer who says no. @param {string} code @param {string} how */
export function takeConsent(code, how) {
  const { consent } = kit.design;
  const agreed = { version: kit.version, take_part: false, record: false, publish: false };
  const asked = /** @type {const} */ (["take_part", "record", "publish"]).filter((name) => consent[name]);
  const leave = () => (uidFor(code) in state.people ? screens.person(uidFor(code)) : screens.enrol(code));
  const ask = (/** @type {number} */ place) => {
    const name = asked[place];
    const reply = (/** @type {boolean} */ given) => () => {
      // After going back, the later ones are to be asked afresh.
      asked.slice(place).forEach((one) => (agreed[one] = one === name && given));
      if (agreed.take_part && asked[place + 1]) return ask(place + 1);
      // Someone who will not be recorded is not recorded saying so: the facilitator is the witness.
      return how === "voice" && agreed.record ? recordConsent(code, agreed) : keepConsent(code, agreed, { how });
    };
    const buttons = [
      wideButton("allow", "tick", phrase("yes"), reply(true)),
      wideButton("refuse", "cross", phrase("no"), reply(false)),
    ];
    showMessage("field-consent-" + name, name === "record" ? "speak" : "people", consent[name] || {}, {
      actions: [sideBySide(...buttons)],
      tools: [backTool(() => (place ? ask(place - 1) : leave()))],
    });
  };
  ask(0);
}

/** @param {string} code @param {Omit<Agreed, "id">} agreed @param {string} [clip] */
function recordConsent(code, agreed, clip) {
  const keep = async (/** @type {Clip} */ made) => {
    await transact((tables) => {
      if (clip) tables.remove("clips", clip);
      tables.put("clips", made.id, made);
    }, "readwrite");
    recordConsent(code, agreed, made.id);
  };
  const finish = () =>
    document.querySelector(".live")
      ? notice(phrase("end_recording"))
      : keepConsent(code, agreed, { how: "voice", clip });
  const askAgain = async () => {
    if (clip) await transact((tables) => tables.remove("clips", clip), "readwrite");
    takeConsent(code, "voice");
  };
  showMessage("voice-consent", "speak", boot.extension.phrases.say_consent, {
    actions: [
      sideBySide(clip && playButton(clip), microphoneButton(uidFor(code), phrase(clip ? "redo" : "say_it"), keep)),
      clip ? wideButton("done", "go", phrase("done"), finish, "main") : deskButton("witnessed", "skip", finish),
    ],
    tools: [backTool(askAgain)],
  });
}

/** @param {string} code @param {Omit<Agreed, "id">} agreed @param {{how: string, clip?: string}} given */
async function keepConsent(code, agreed, given) {
  const uid = uidFor(code);
  const isNew = !(uid in state.people);
  if (isNew && !agreed.take_part) return showDesk("declined", tell("declined"), [], [backTo(screens.people)]);
  await update(async (fresh, tables) => {
    const today = day(fresh);
    if (!fresh.people[uid]) {
      const newcomer = enrolPerson(fresh, tables, code, "alone");
      newcomer.queue = handAt(today.plan, today.hands++);
      // A skit takes the place of the picture story.
      if (today.plan.steps.some((step) => step.skit)) newcomer.taught = kit.design.story.length;
      if (code === codeFor(today.plan.slot, today.cards + 1)) today.cards++;
    }
    giveConsent(fresh, tables, fresh.people[uid], agreed, given);
    if (given.clip) await releaseClip(fresh, tables, given.clip);
  });
  sync();
  if (isNew) return askBackground(uid, tell("give_card", shortCode(code)), screens.people);
  return agreed.take_part ? screens.person(uid) : offerWithdrawal(code);
}

/** Saying no stops their work, and erases none of it. They may want that too. @param {string} code */
function offerWithdrawal(code) {
  showDesk(
    "said-no",
    tell("erase_too"),
    [el("p", {}, tell("given_is_kept"))],
    [
      deskButton("withdraw", "erase", () => screens.leave(code), "grave"),
      deskButton("keep_given", "tick", () => screens.person(uidFor(code))),
    ],
  );
}
