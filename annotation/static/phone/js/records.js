// The outbox, and the people on this phone. These functions run inside `update`.

import { hooks } from "./registry.js";
import { newId, state } from "./store.js";
import { noteAnswer } from "./whereabouts.js";
import { kit } from "./words.js";

/** Whose turn it is. @param {State} [from] @returns {Person | undefined} */
export function currentPerson(from = state) {
  return from.people[from.current || ""];
}

/** @param {State} fresh @param {Tables} tables @param {{kind: string} & Values} fields */
export function queueRecord(fresh, tables, fields) {
  /** @type {PhoneRecord} */
  const record = { id: newId(), seq: ++fresh.seq, at: Date.now(), ...fields };
  hooks.record.forEach((hook) => hook(record, fresh, tables));
  tables.put("outbox", record.seq, record);
  fresh.unsent++;
  if (record.kind === "answer") noteAnswer(fresh.people[fields.person], record);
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
    answered: [],
    waiting: [],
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
 * Records what was just asked, and nothing else: a consent that leaves a matter out changes nothing about it.
 * @param {State} fresh @param {Tables} tables @param {Person} person
 * @param {Omit<Agreed, "id">} agreed @param {Values} [fields]
 */
export function giveConsent(fresh, tables, person, agreed, fields) {
  const { uid, language, consent } = person;
  const supersedes = (consent && consent.id) || undefined;
  const record = queueRecord(fresh, tables, {
    kind: "consent",
    person: uid,
    language,
    supersedes,
    ...agreed,
    ...fields,
  });
  person.papers.push(record);
  // Under new terms, each of the others is asked again.
  const sameTerms = consent && consent.version >= kit.consent_since;
  person.consent = { ...(sameTerms && consent), ...agreed, id: record.id };
}

/** @param {Person} person @returns {Person["day"]} */
export function todayOf(person) {
  const date = new Date().toDateString();
  return person.day.date === date ? person.day : { date, count: 0 };
}
