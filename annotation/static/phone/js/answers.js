// From taps to answer records: the draft of an item's questions, and the moment that it becomes an answer.

import { items } from "./pack.js";
import { currentPerson, queueRecord, todayOf } from "./records.js";
import { update } from "./store.js";
import { syncAfterAnswer } from "./sync.js";
import { kit } from "./words.js";

/** A draft keeps its own questions, so that it can be finished after a new version has come. @param {Draft} draft */
function questionsOf(draft) {
  return draft.version === kit.version ? kit.design.questions : draft.questions;
}

/** @param {Person} person @param {number} item @returns {Draft} */
export function draftOf(person, item) {
  const draft = person.draft && person.draft.item === item ? person.draft : null;
  if (draft && questionsOf(draft)) return draft;
  const { revision } = items.get(item) || {};
  return {
    item,
    revision,
    version: kit.version,
    values: {},
    asked: [],
    ms: 0,
    supersedes: draft ? draft.supersedes : undefined,
  };
}

/** @param {Draft} draft */
export function nextQuestion(draft) {
  return (questionsOf(draft) || []).find(({ name, when }) => {
    if (draft.asked.includes(name)) return false;
    return !when || [].concat(draft.values[when.question]).some((value) => when.values.includes(value));
  });
}

/** @param {Question} question */
export function mayBeLeftOut(question) {
  return question.optional || !!question.when;
}

/** @param {Draft} draft */
function isWhole(draft) {
  const questions = questionsOf(draft);
  return !!questions && questions.every((question) => mayBeLeftOut(question) || question.name in draft.values);
}

/** Whether it would stand as an answer if no more were asked. A person's own words always do. @param {Draft} draft */
export function isEnough(draft) {
  const written = (/** @type {Question} */ { name, type }) => /text|correct/.test(type) && name in draft.values;
  const questions = questionsOf(draft);
  // Without its questions it cannot be finished, and goes as it is.
  return Object.keys(draft.values).length > 0 && (!questions || isWhole(draft) || questions.some(written));
}

/** @param {State} fresh @param {Tables} tables @param {Person} person @param {Draft} draft @param {string} status */
export async function queueAnswer(fresh, tables, person, draft, status) {
  const answered = status === "answered";
  const values = answered ? draft.values : {};
  const { item, revision, version, supersedes } = draft;
  const partial = (answered && !isWhole(draft)) || undefined;
  const fields = { item, revision, version, status, values, partial, supersedes, ms: Math.round(draft.ms) };
  draft.supersedes = queueRecord(fresh, tables, { kind: "answer", person: person.uid, ...fields }).id;
  draft.kept = answered ? JSON.stringify(values) : undefined;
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
  const { item, revision, values } = draft;
  const answered = status === "answered";
  if (!answered || draft.kept !== JSON.stringify(values)) await queueAnswer(fresh, tables, person, draft, status);
  person.queue = person.queue.filter((id) => id !== item);
  person.done.push(item);
  const { date, count, answers = 0 } = todayOf(person);
  person.day = { date, count: count + 1, answers: answers + +answered };
  // There is no undo where the item could not be answered again.
  person.last = fresh.status === "open" ? { id: draft.supersedes || "", item, revision, values } : null;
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
    // An answer names the words that were on the screen, though newer ones may have come since.
    draft.revision = shown.revision;
    draft.questions = questionsOf(draft);
    person.draft = draft;
    const status = change(draft, fresh, tables);
    if (!status) return null;
    await finishItem(fresh, tables, person, draft, isEnough(draft) ? "answered" : status);
    return draft.ms;
  });
  if (spent !== null) syncAfterAnswer(spent);
}
