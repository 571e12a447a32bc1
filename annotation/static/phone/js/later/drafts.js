// An item that is left half answered, and undo.

import { draftOf, finishItem, isEnough, nextQuestion, queueAnswer } from "../answers.js";
import { goOn } from "../flow.js";
import { askAbout } from "../item.js";
import { items } from "../pack.js";
import { currentPerson, todayOf } from "../records.js";
import { screens } from "../registry.js";
import { showMessage, showWaiting } from "../screen.js";
import { state, update } from "../store.js";
import { sync, syncAfterAnswer, syncIn } from "../sync.js";
import { phraseWording } from "../words.js";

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

/** What is in the text box, or was just recorded, unless undo put it there. @param {Draft} draft @param {string} name */
export function unconfirmedWords({ clip, typed = "", was = {} }, name) {
  const text = typed.trim();
  const recorded = clip && (text || clip !== (was[name] || {}).clip);
  return recorded ? { clip, text } : text || undefined;
}

/**
 * Ends a draft that its person cannot go on with. What would stand is sent, and nothing is left to read or hear.
 * @param {State} fresh @param {Tables} tables @param {Person} person
 */
export async function closeDraft(fresh, tables, person) {
  const { draft } = person;
  if (!draft) return;
  const question = draft.item && nextQuestion(draft);
  const words = question && question.type === "text" && unconfirmedWords(draft, question.name);
  if (question && words) draft.values[question.name] = words;
  if (isEnough(draft)) await finishItem(fresh, tables, person, draft, "answered");
  else if (!draft.supersedes) person.draft = null;
  // No version is numbered 0, so it starts afresh, still as a correction of what was taken back.
  else person.draft = { item: draft.item, supersedes: draft.supersedes, version: 0, values: {}, asked: [], ms: 0 };
}

function restingPhrase() {
  /** @type {Record<string, string>} */
  const phrases = { closed: "closed", revoked: "closed", stray: "stray" };
  return state.joined ? phrases[state.status] || "paused" : "closed";
}

/** The study takes no more work. An item that was begun, or taken back, is not lost by that. @param {Person} person */
screens.rest = async ({ uid, draft }) => {
  const item = draft && items.get(draft.item);
  if (draft && isEnough(draft)) {
    await update((fresh, tables) => fresh.people[uid] && closeDraft(fresh, tables, fresh.people[uid]));
    sync();
  } else if (draft && item && (draft.asked.length || draft.supersedes || draft.typed || draft.clip)) {
    return askAbout(state.people[uid], item);
  } else syncIn(60000);
  showWaiting(restingPhrase());
};

/** For a newcomer, who is not asked to agree to work that cannot begin. @param {Content} back */
screens.notNow = (back) =>
  showMessage(restingPhrase(), "courtyard", phraseWording(restingPhrase()), { actions: [back], idle: !back });

/** Goes back one question, or else takes back the last answer and asks its item again. */
screens.undo = async () => {
  await update(async (fresh, tables) => {
    const person = currentPerson(fresh);
    if (!person) return;
    const { draft, last } = person;
    if (draft && draft.asked.length) {
      const name = draft.asked.pop() || "";
      const value = draft.values[name];
      delete draft.values[name];
      Object.assign(draft, { was: { ...draft.was, [name]: value }, typed: undefined, clip: value && value.clip });
      if (draft.kept && !isEnough(draft)) await queueAnswer(fresh, tables, person, draft, "retracted");
    } else if (last) {
      const { date, count, answers = 0 } = todayOf(person);
      const answered = person.answered.includes(last.item);
      person.day = { date, count: Math.max(count - 1, 0), answers: Math.max(answers - +answered, 0) };
      person.draft = null;
      const again = { ...draftOf(person, last.item), supersedes: last.id, was: last.values };
      await queueAnswer(fresh, tables, person, again, "retracted");
      const first = nextQuestion(again);
      again.clip = first && ((last.values || {})[first.name] || {}).clip;
      person.done = person.done.filter((id) => id !== last.item);
      person.queue.unshift(last.item);
      person.draft = again;
      person.last = null;
    }
  });
  syncAfterAnswer(1000);
  await goOn();
};

document.addEventListener("visibilitychange", async () => {
  if (!document.hidden) return;
  await keepDraft();
  if (state.unsent) sync();
});
