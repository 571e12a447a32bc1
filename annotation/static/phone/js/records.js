// The outbox, and the people on this phone. These functions run inside `update`.

import { hooks } from "./registry.js";
import { newId, state } from "./store.js";

/** Whose turn it is. @param {State} [from] @returns {Person | undefined} */
export function currentPerson(from = state) {
  return from.people[from.current || ""];
}

/** @param {PhoneRecord} record */
export function isFirstAnswer(record) {
  return record.kind === "answer" && !record.supersedes;
}

/** @param {State} fresh @param {PhoneRecord} record @param {1 | -1} step */
export function tally(fresh, record, step) {
  if (record.kind === "answer" || record.kind === "withdrawal") fresh.unsent += step;
  if (isFirstAnswer(record)) fresh.waiting += step;
}

/** @param {State} fresh @param {Tables} tables @param {{kind: string} & Values} fields */
export function queueRecord(fresh, tables, fields) {
  /** @type {PhoneRecord} */
  const record = { id: newId(), seq: ++fresh.seq, at: Date.now(), ...fields };
  hooks.record.forEach((hook) => hook(record, fresh, tables));
  tables.put("outbox", record.seq, record);
  tally(fresh, record, 1);
  return record;
}

/** Makes room for someone that the server may already know. @param {State} fresh @param {string} uid @param {string} language */
export function seatPerson(fresh, uid, language) {
  /** @type {Person} */
  const person = {
    uid,
    number: ++fresh.enrolled,
    language,
    consent: null,
    taught: 0,
    queue: [],
    done: [],
    draft: null,
    last: null,
    day: { date: "", count: 0 },
    dealt: null,
    papers: [],
  };
  return (fresh.people[uid] = person);
}

/** @param {State} fresh @param {Tables} tables @param {{language: string} & Values} fields */
export function addPerson(fresh, tables, fields) {
  const person = seatPerson(fresh, newId(), fields.language);
  person.papers.push(queueRecord(fresh, tables, { kind: "person", person: person.uid, ...fields }));
  return person;
}

/**
 * Each consent record states all three consents, and supersedes the one before.
 * @param {State} fresh @param {Tables} tables @param {Person} person
 * @param {Omit<Agreed, "id">} agreed @param {Values} [fields]
 */
export function giveConsent(fresh, tables, person, agreed, fields) {
  const record = queueRecord(fresh, tables, {
    kind: "consent",
    person: person.uid,
    version: agreed.version,
    language: person.language,
    take_part: agreed.take_part,
    record: !!agreed.record,
    publish: !!agreed.publish,
    supersedes: person.consent ? person.consent.id : undefined,
    ...fields,
  });
  person.papers.push(record);
  person.consent = { ...agreed, id: record.id };
}

/** @param {Person} person */
export function doneToday(person) {
  return person.day.date === new Date().toDateString() ? person.day.count : 0;
}
