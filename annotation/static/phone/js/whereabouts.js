// Where a person's answers are. Every status line is worded from `whereabouts`, which rests on the outbox.

import { currentPerson } from "./records.js";
import { state } from "./store.js";

/** @param {Person} person @param {PhoneRecord} record */
export function noteAnswer(person, { item, status }) {
  person.answered = person.answered.filter((id) => id !== item).concat(status === "answered" ? item : []);
  person.waiting.push(item);
}

/** Call it whenever records leave the outbox, or come back to it. @param {State} fresh @param {Tables} tables */
export async function recount(fresh, tables) {
  /** @type {PhoneRecord[]} */
  const outbox = await tables.all("outbox");
  fresh.unsent = outbox.length;
  for (const person of Object.values(fresh.people)) {
    const theirs = outbox.filter((record) => record.person === person.uid && record.kind === "answer");
    if (!person.answered) {
      // Release 1.0.0 kept only which items were done.
      Object.assign(person, { answered: person.done.slice(), waiting: [] });
      theirs.forEach((record) => noteAnswer(person, record));
    }
    person.waiting = theirs.map((record) => record.item);
  }
}

/** @param {Person} person */
function waitingOf(person) {
  const unsent = new Set(person.waiting);
  return person.answered.filter((id) => unsent.has(id)).length;
}

/** Counts answers that stand, of whoever has the turn: no skip, nothing taken back, and nobody else's. */
export function whereabouts() {
  const person = currentPerson();
  const all = Object.values(state.people).reduce((sum, one) => sum + waitingOf(one), 0);
  const waiting = person ? waitingOf(person) : all;
  const arrived = person ? person.answered.length - waiting : 0;
  return { waiting, arrived, others: all - waiting, clips: state.clips, sent: !state.unsent && !state.clips };
}
