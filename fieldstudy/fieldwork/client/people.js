// Who has finished, what each is owed, and what a facilitator can do for one person.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { inMoney } from "../../../annotation/static/phone/js/later/pay.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { stepButton } from "../../../annotation/static/phone/js/screen.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { kit } from "../../../annotation/static/phone/js/words.js";
import { howChooser } from "./background.js";
import { beginTurn, tasksOf } from "./circle.js";
import { attendees, day, seat, shortCode, takesPart, tell } from "./day.js";
import { takeConsent } from "./enrolling.js";
import { earned, readLog } from "./log.js";
import { deskButton, showDesk } from "./parts.js";

/** @param {number} amount In hundredths. */
export function money(amount) {
  return inMoney(amount, day().plan.rates.currency);
}

/** @param {Person} person */
function standingOf(person) {
  if (!takesPart(person)) return tell("not_taking_part");
  const left = tasksOf(person, day().plan.steps.length).length;
  return left ? tell("steps_left", left) : tell("all_done");
}

screens.people = async () => {
  const log = await readLog();
  const owed = attendees().map((person) => earned(log, person.uid).owed);
  const rows = attendees().map((person, index) =>
    stepButton(
      { class: "text", "data-person": seat(person).code },
      () => screens.person(person.uid),
      el("b", {}, shortCode(seat(person).code)),
      el("span", {}, standingOf(person)),
      money(owed[index]),
    ),
  );
  const total = money(owed.reduce((sum, amount) => sum + amount, 0));
  showDesk(
    "people",
    tell("enrolled", rows.length, day().plan.people),
    [
      el("div", { class: "texts" }, ...rows),
      rows.length > 0 && el("p", { class: "warning", "data-total": "" }, tell("owed_in_all", total)),
      deskButton("withdraw_other", "erase", () => screens.typeCard(screens.leave), "grave"),
    ],
    [deskButton("enrol", "turn", () => screens.enrol(), "main")],
  );
};

/** @param {string} uid */
screens.person = async (uid) => {
  const log = await readLog();
  const person = state.people[uid];
  if (!person) return screens.people();
  const { code } = seat(person);
  const { answers, recordings, owed, paid } = earned(log, uid);
  const agreed = /** @type {const} */ (["record", "publish"])
    .filter((name) => kit.design.consent[name])
    .map((name) =>
      el("p", { class: "aside" }, tell((person.consent && person.consent[name] ? "may_" : "may_not_") + name)),
    );
  const moreExamples = () =>
    update((fresh) => delete seat(fresh.people[uid]).finished.examples).then(() => beginTurn(uid));
  showDesk(
    "person",
    `${tell("card", shortCode(code))} · ${standingOf(person)}`,
    [
      el(
        "div",
        { class: "card" },
        el("p", {}, tell("has_given", answers, recordings)),
        paid > 0 && el("p", {}, tell("was_paid", money(paid))),
        el("b", {}, tell("owed", money(owed))),
        ...agreed,
      ),
      howChooser(person),
      seat(person).finished.examples && deskButton("more_examples", "microphone", moreExamples),
      deskButton("move", "skip", () => screens.move(uid)),
      deskButton("add_background", "more", () => screens.background(uid)),
      deskButton("consent_again", "tick", () => takeConsent(code, "tap")),
      deskButton("note_about", "more", () => screens.notes(uid)),
      deskButton("withdraw", "erase", () => screens.leave(code), "grave"),
    ],
    [takesPart(person) && deskButton("their_turn", "turn", () => beginTurn(uid), "main")],
  );
};
