// The pass mark on the practice. The phone marks it, so that it needs no signal, and the server has the last word.

import { goOn, openScreen, settle } from "./flow.js";
import { currentPerson, queueRecord } from "./records.js";
import { hooks, visit } from "./registry.js";
import { showMessage, showWaiting, tool, wideButton } from "./screen.js";
import { update } from "./store.js";
import { sync, syncIn } from "./sync.js";
import { kit, phrase, phraseWording } from "./words.js";

/** As in pass_mark.py. */
const TRIES = 2;

/** A field session has no gate, and whoever is at work goes on unless they have failed twice. @param {Person} person */
function gateOf({ practice, done }) {
  const gate = practice ? practice.gate : "due";
  return !kit.pass_mark || !visit.asksForPacks || (gate === "due" && done.length) ? "in" : gate;
}

/** Their answers in the try under way. A new version begins it afresh. @param {Person} person */
function triedBy({ tried }) {
  return tried && tried.version === kit.version ? tried.answers : [];
}

/** @param {(person: Person, fresh: State, tables: Tables) => any} change */
function changeIfDue(change) {
  return update((fresh, tables) => {
    const person = currentPerson(fresh);
    if (person && gateOf(person) === "due") change(person, fresh, tables);
  });
}

// The first answer stands, since going back or reloading comes after the explanation.
hooks.practice.push((index, value) =>
  changeIfDue((person) => {
    const answers = triedBy(person);
    answers[index] = answers[index] || value;
    person.tried = { version: kit.version, answers };
  }),
);

/** Marks a try that is whole, or else goes to what it lacks. @param {Person} person @param {State} fresh @param {Tables} tables */
function endTry(person, fresh, tables) {
  const { version, design, pass_mark: mark = 0 } = kit;
  const answers = triedBy(person);
  const lacking = design.practice.findIndex((_, index) => !answers[index]);
  if (lacking >= 0) return (person.taught = lacking && design.story.length + lacking);
  const right = design.practice.filter(({ answer }, index) => answer === answers[index]).length;
  const tries = (person.practice ? person.practice.tries : 0) + 1;
  person.papers.push(queueRecord(fresh, tables, { kind: "practice", person: person.uid, version, mark, answers }));
  person.practice = { gate: right >= mark ? "in" : tries < TRIES ? "due" : "waits", tries };
  person.tried = undefined;
}

hooks.beforeItem.unshift(async (person) => {
  // An item that was begun is finished first, so that no answer is lost.
  const gate = person.draft ? "in" : gateOf(person);
  const onward = () => changeIfDue(endTry).then(goOn);
  if (gate === "in") return false;
  if (gate === "waits") {
    if (visit.settled && !visit.cutOff) syncIn(30000);
    settle();
    showWaiting("practice_waits");
  } else if (person.practice && person.practice.tries && !person.tried) {
    showMessage("practice_again", "courtyard", phraseWording("practice_again"), {
      actions: [wideButton("continue", "go", phrase("start"), onward, "main")],
      tools: [tool("stop", () => openScreen("stop"))],
    });
  } else {
    await onward();
    if (gateOf(currentPerson() || person) !== "in") sync();
  }
  return true;
});

hooks.reply.push(async (reply, fresh, tables, body) => {
  const person = reply.order && fresh.people[body.pack.person];
  // The server's word is out of date while a try is on its way.
  if (!person || (await tables.all("outbox")).some((one) => one.kind === "practice" && one.person === person.uid))
    return;
  // It says nothing once the mark is gone.
  person.practice = reply.practice || (gateOf(person) === "waits" ? { gate: "in", tries: TRIES } : person.practice);
});
