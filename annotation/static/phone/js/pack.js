// The items on this phone, and the order in which each person will see them.

import { currentPerson } from "./records.js";
import { boot, visit } from "./registry.js";
import { state, transact } from "./store.js";
import { kit } from "./words.js";

// A few to begin with; then the best of the moment at each sync, in front of a reserve for when there is no signal.
const FIRST_FEW = 5;
const HEAD = 25;
const RESERVE = 600;
const LEAST_RESERVE = 500;
const MINUTE = 60000;

/** @type {Map<number, Item>} */
export const items = new Map();

export async function openItems() {
  /** @type {Item[]} */
  const stored = boot.preview || (await transact((tables) => tables.all("items")));
  items.clear();
  stored.forEach((item) => items.set(item.id, item));
}

/** @param {Tables} tables @param {Item[]} arrived */
export function keepItems(tables, arrived) {
  arrived.forEach((item) => items.set(item.id, item));
  arrived.forEach((item) => tables.put("items", item.id, item));
}

/** Until they have chosen, they are spared all that the study asks about. @param {Person} person @param {number} id */
function mayShow(person, id) {
  const item = items.get(id);
  // A field session's plan has chosen for its people.
  const without = (visit.asksForPacks && (person.without || kit.limits)) || [];
  return item && !(item.has || []).some((name) => without.includes(name));
}

/** @param {Person} person */
export function nextItem(person) {
  const first = [person.draft && person.draft.item, person.queue.includes(visit.item || 0) && visit.item];
  return items.get([...first, ...person.queue].find((id) => id && mayShow(person, id)) || 0);
}

/** @param {Person} person */
function reserveIsDue(person) {
  if (!person.dealt) return true;
  const age = Math.abs(Date.now() - person.dealt.at);
  if (person.queue.length >= LEAST_RESERVE) return age > 20 * 60 * MINUTE;
  return age > 10 * MINUTE || person.done.length - person.dealt.done >= RESERVE - LEAST_RESERVE;
}

/** What to ask for whoever holds the phone. @param {"head" | "reserve" | "nothing"} part @returns {Values | undefined} */
export function packRequest(part) {
  const person = currentPerson();
  if (!visit.asksForPacks || !person || !person.consent || part === "nothing") return undefined;
  const texts = !nextItem(person) || undefined;
  const asking = { person: person.uid, without: person.without };
  if (!visit.settled) return texts && { ...asking, size: FIRST_FEW, texts };
  if (part === "head") return { ...asking, size: HEAD, texts };
  return state.status === "open" && reserveIsDue(person) ? { ...asking, size: RESERVE } : undefined;
}

/** Items that a person was dealt, and whose words are not here yet. */
export function missingItems() {
  const person = currentPerson();
  return person && visit.asksForPacks ? person.queue.filter((id) => !items.has(id)).slice(0, RESERVE) : [];
}

/** @param {State} fresh @param {Person} person @param {number} asked @param {number[]} order */
export function takeOrder(fresh, person, asked, order) {
  const showing = fresh.current === person.uid && visit.item && person.queue.includes(visit.item) ? [visit.item] : [];
  const allThereIs = order.length < asked;
  const before = asked === RESERVE ? person.queue.slice(0, HEAD) : [];
  const after = asked === RESERVE || allThereIs ? [] : person.queue;
  const done = new Set(person.done);
  if (asked === RESERVE || allThereIs) person.dealt = { at: Date.now(), done: done.size, size: order.length };
  // The study had run dry, and has more after all.
  else if (person.dealt && person.dealt.size < HEAD) person.dealt = null;
  person.queue = Array.from(new Set([...showing, ...before, ...order, ...after])).filter((id) => !done.has(id));
}
