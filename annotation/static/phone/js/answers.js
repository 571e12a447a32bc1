// From taps to answer records: the draft of an item's questions, and the moment that it becomes an answer.

import { currentPerson, doneToday, queueRecord } from "./records.js";
import { state, update } from "./store.js";
import { syncAfterAnswer } from "./sync.js";
import { kit } from "./words.js";

/** @param {Person} person @param {number} item @returns {Draft} */
export function draftOf(person, item) {
  const draft = person.draft && person.draft.item === item ? person.draft : null;
  if (draft && draft.version === kit.version) return draft;
  return { item, version: kit.version, values: {}, asked: [], ms: 0, supersedes: draft ? draft.supersedes : undefined };
}

/** @param {Draft} draft */
export function nextQuestion(draft) {
  return kit.design.questions.find(({ name, when }) => {
    if (draft.asked.includes(name)) return false;
    return !when || [].concat(draft.values[when.question]).some((value) => when.values.includes(value));
  });
}

/** @param {Question} question */
export function mayBeLeftOut(question) {
  return question.optional || !!question.when;
}

/** Whether it would stand as an answer if no more were asked. @param {Draft} draft */
export function isEnough(draft) {
  const given = kit.design.questions.every((question) => mayBeLeftOut(question) || question.name in draft.values);
  return given && draft.version === kit.version && Object.keys(draft.values).length > 0;
}

/** @param {State} fresh @param {Tables} tables @param {Person} person @param {Draft} draft @param {string} status */
export async function queueAnswer(fresh, tables, person, draft, status) {
  const values = status === "answered" ? draft.values : {};
  const { item, version, supersedes } = draft;
  const fields = { person: person.uid, item, version, status, values, supersedes, ms: Math.round(draft.ms) };
  draft.supersedes = queueRecord(fresh, tables, { kind: "answer", ...fields }).id;
  draft.kept = status === "answered" ? JSON.stringify(values) : undefined;
  for (const value of Object.values(values)) if (value.clip) await releaseClip(fresh, tables, value.clip);
}

/** Marks a recording as one to send, once a record names it. @param {State} fresh @param {Tables} tables @param {string} id */
export async function releaseClip(fresh, tables, id) {
  const clip = await tables.get("clips", id);
  if (!clip || clip.ready) return;
  tables.put("clips", id, { ...clip, ready: true });
  fresh.clips++;
}

/** @param {State} fresh @param {Tables} tables @param {Person} person @param {Draft} draft @param {string} status */
export async function finishItem(fresh, tables, person, draft, status) {
  if (status !== "answered" || draft.kept !== JSON.stringify(draft.values)) {
    await queueAnswer(fresh, tables, person, draft, status);
  }
  person.queue = person.queue.filter((id) => id !== draft.item);
  person.done.push(draft.item);
  person.day = { date: new Date().toDateString(), count: doneToday(person) + 1 };
  person.last = { id: draft.supersedes || "", item: draft.item };
  person.draft = null;
}

/**
 * Changes the draft that a screen was drawn from, unless another tab has moved on since.
 * @param {string} uid @param {Draft} shown
 * @param {(draft: Draft, fresh: State, tables: Tables) => string | void} change Returns a status to end the item with.
 */
export async function changeDraft(uid, shown, change) {
  const step = shown.asked.length;
  const spent = await update(async (fresh, tables) => {
    const person = currentPerson(fresh);
    if (!person || person.uid !== uid || person.done.includes(shown.item)) return null;
    const draft = draftOf(person, shown.item);
    if (draft.asked.length !== step) return null;
    person.draft = draft;
    const status = change(draft, fresh, tables);
    if (!status) return null;
    await finishItem(fresh, tables, person, draft, status);
    return draft.ms;
  });
  if (spent !== null) syncAfterAnswer(spent);
}

/** Someone who leaves among the follow-ups may never come back, so what they have said goes home as it is. */
export async function keepDraft() {
  const unqueued = (/** @type {Person | undefined} */ person) => {
    const draft = person && person.draft;
    return draft && isEnough(draft) && draft.kept !== JSON.stringify(draft.values) && draft;
  };
  if (!unqueued(currentPerson(state))) return;
  await update(async (fresh, tables) => {
    const person = currentPerson(fresh);
    const draft = unqueued(person);
    if (person && draft) await queueAnswer(fresh, tables, person, draft, "answered");
  });
}

/** Goes back one question, or else takes back the last answer and asks its item again. */
export function undo() {
  return update(async (fresh, tables) => {
    const person = currentPerson(fresh);
    if (!person) return;
    const { draft, last } = person;
    if (draft && draft.asked.length) {
      const value = draft.values[draft.asked[draft.asked.length - 1]];
      delete draft.values[draft.asked.pop() || ""];
      draft.clip = value ? value.clip : undefined;
      if (draft.kept && !isEnough(draft)) await queueAnswer(fresh, tables, person, draft, "retracted");
    } else if (last) {
      person.draft = null;
      const again = { ...draftOf(person, last.item), supersedes: last.id };
      await queueAnswer(fresh, tables, person, again, "retracted");
      person.done = person.done.filter((id) => id !== last.item);
      person.queue.unshift(last.item);
      person.day.count = Math.max(0, person.day.count - 1);
      person.draft = again;
      person.last = null;
    }
  });
}
