// The run sheet, one step at a time; who saw which skit; and the group's own answers.

import { toggle } from "../../../annotation/static/phone/js/ask/several.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { languageButtons } from "../../../annotation/static/phone/js/language.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { button } from "../../../annotation/static/phone/js/screen.js";
import { update } from "../../../annotation/static/phone/js/store.js";
import { kit, language, say } from "../../../annotation/static/phone/js/words.js";
import { beginTurn, tasksOf } from "./circle.js";
import { attendees, codeFor, day, seat, shortCode, takesPart, tell, uidFor } from "./day.js";
import { enrolPerson } from "./enrolling.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";
import { isReady } from "./ready.js";

/** @param {Script} script */
function scriptCard({ title, setting, cast, lines, ask }) {
  const said = lines.map(({ who, says, shows }) =>
    el(
      "p",
      {},
      el("b", {}, say(cast[who]), ": "),
      say(says),
      shows && el("span", { class: "shows" }, tell("shows_" + shows)),
    ),
  );
  const questions = el("ul", {}, ...ask.map((question) => el("li", {}, say(question))));
  return el(
    "div",
    { class: "card script" },
    el("h2", {}, say(title)),
    el("p", { class: "aside" }, say(setting)),
    ...said,
    questions,
  );
}

/** The group answers under code 00, and its answers count for nobody. */
async function answerAsGroup() {
  const code = codeFor(day().plan.slot, 0);
  await update((fresh, tables) => {
    if (fresh.people[uidFor(code)]) return;
    const { shared, pack } = day(fresh).plan;
    const consent = { id: "", version: Infinity, take_part: true, record: false, publish: false };
    Object.assign(enrolPerson(fresh, tables, code, "group"), {
      consent,
      taught: Infinity,
      queue: [...shared, ...pack],
    });
  });
  await beginTurn(uidFor(code));
}

/** @param {Step} step */
function stepAction({ kind, skit }) {
  if (kind === "consent") return deskButton("enrol", "turn", () => screens.enrol(), "main");
  if (skit) return deskButton("who_saw", "tick", () => askWhoSaw(skit), "main");
  if (kind === "discussion") return deskButton("as_group", "turn", answerAsGroup);
  return deskButton("pass_round", "turn", screens.lock, "main");
}

screens.run = () => {
  const { plan, step: place } = day();
  const step = plan.steps[place];
  const goTo = (/** @type {number} */ next) => () => update((fresh) => (day(fresh).step = next)).then(screens.run);
  const [earlier, later] = [deskButton("earlier", "undo", goTo(place - 1)), deskButton("later", "go", goTo(place + 1))];
  earlier.disabled = !place;
  later.disabled = place + 1 === plan.steps.length;
  const people = attendees().filter(takesPart);
  const { skit } = step;
  const done = people.filter((person) => (skit ? seat(person).saw[skit] : !tasksOf(person).length)).length;
  const progress =
    step.kind === "consent" ? tell("enrolled", people.length, plan.people) : tell("finished", done, people.length);
  const keepLanguage = () => update((fresh) => (day(fresh).language = language)).then(screens.run);
  showDesk(
    "run",
    say(step.title),
    [
      el(
        "p",
        { class: "aside mine", "data-step": step.kind },
        tell("step_of", place + 1, plan.steps.length, step.minutes),
      ),
      !place && !isReady() && deskButton("is_not_ready", "cross", screens.ready, "grave"),
      el("p", {}, say(step.guide)),
      step.text && el("p", { class: "card script", dir: "auto" }, step.text),
      step.script && scriptCard(step.script),
      step.kind !== "discussion" && el("p", { class: "warning" }, progress),
      !place && kit.design.languages.length > 1 && sideBySide(...languageButtons(keepLanguage)),
    ],
    [stepAction(step), sideBySide(earlier, later)],
  );
};

/** Everyone is ticked to begin with, since most who are there will have watched. @param {string} skit */
function askWhoSaw(skit) {
  const people = attendees().filter(takesPart);
  const noted = people.some((person) => seat(person).saw[skit]);
  const ticks = people.map((person) => {
    const { code, saw } = seat(person);
    const attributes = { class: "option", "data-person": code, "aria-pressed": String(!noted || skit in saw) };
    const node = button(attributes, () => toggle(node), el("span", {}, shortCode(code)));
    return node;
  });
  const keep = async () => {
    await update((fresh, tables) =>
      people.forEach(({ uid }, index) => {
        if (!fresh.people[uid]) return;
        const { saw } = seat(fresh.people[uid]);
        const ticked = ticks[index].getAttribute("aria-pressed") === "true";
        if (ticked && !saw[skit]) saw[skit] = queueRecord(fresh, tables, { kind: "viewing", person: uid, skit }).id;
        if (!ticked && saw[skit]) {
          queueRecord(fresh, tables, { kind: "removal", of: saw[skit] });
          delete saw[skit];
        }
      }),
    );
    screens.run();
  };
  const body = [el("p", { class: "aside" }, tell("untick")), el("div", { class: "options" }, ...ticks)];
  showDesk("who-saw", tell("who_saw"), body, [
    sideBySide(backTo(screens.run), deskButton("keep", "tick", keep, "main")),
  ]);
}
