// The phone going round the circle: whose turn it is, and what the run sheet has for them.

import { el, picture } from "../../../annotation/static/phone/js/dom.js";
import { handOver } from "../../../annotation/static/phone/js/later/turns.js";
import { nextItem } from "../../../annotation/static/phone/js/pack.js";
import { boot, screens } from "../../../annotation/static/phone/js/registry.js";
import { show, showMessage, stepButton, tool, wideButton } from "../../../annotation/static/phone/js/screen.js";
import { update } from "../../../annotation/static/phone/js/store.js";
import { phrase, spoken } from "../../../annotation/static/phone/js/words.js";
import { attendees, day, seat, shortCode, takesPart, tell } from "./day.js";
import { deskTool } from "./parts.js";
import { closeDesk } from "./pin.js";

/** @param {Person} person @param {string} kind */
function isDue(person, kind) {
  if (kind === "annotation") return !!nextItem(person);
  // After a skit it is too late to ask what someone thought before it.
  if (kind === "before" && (Object.keys(seat(person).saw).length || person.done.length)) return false;
  return ["before", "examples", "after"].includes(kind) && !seat(person).finished[kind];
}

/** What is left for them up to a step, the present one by default: a latecomer catches up. @param {Person} person */
export function tasksOf(person, upTo = day().step) {
  if (!takesPart(person)) return [];
  const kinds =
    seat(person).how === "group"
      ? ["annotation"]
      : day()
          .plan.steps.slice(0, upTo + 1)
          .map((step) => step.kind);
  return kinds.filter((kind) => isDue(person, kind));
}

/** @param {string} uid */
export async function beginTurn(uid) {
  closeDesk();
  await update((fresh) => day(fresh).turns++);
  await handOver(uid);
}

/** Shows codes, and who is done, and nothing that anyone said. */
export function showCircle() {
  const people = attendees().filter(takesPart);
  const cards = people.map((person) => {
    const { code } = seat(person);
    const done = !tasksOf(person).length;
    const attributes = { class: `place tint-${person.number % 6}${done ? " done" : ""}`, "data-person": code };
    return stepButton(attributes, () => beginTurn(person.uid), shortCode(code), done && picture("tick"));
  });
  const words = boot.extension.phrases[people.length ? "tap_your_card" : "nobody_yet"];
  show({
    name: "circle",
    body: [
      !people.length && picture("courtyard", "scene"),
      el("h1", { class: "message" }, spoken(words)[0]),
      el("div", { class: "places" }, ...cards),
    ],
    speech: people.length ? [spoken(words)] : [],
    tools: [deskTool("facilitator", "phone", screens.pin)],
  });
}

/** @param {Person} person */
export function showTurnOver(person) {
  showMessage("turn-over", "courtyard", boot.extension.phrases.pass_it_on, {
    body: [el("p", { class: "aside mine" }, tell("how_to_withdraw"))],
    actions: [wideButton("hand-over", "turn", phrase("turn"), screens.turn, "main")],
    tools: [person.last && tool("undo", screens.undo)],
  });
}

// Anyone in the circle can tap any code, so nothing on this side of the PIN may erase a person.
screens.stop = screens.more = screens.withdraw = screens.turn;
