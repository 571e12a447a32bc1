// Someone new on a phone that others have used. They come by the screen that asks whose turn it is.

import "../ask/limits.js";
import { items } from "../pack.js";
import { hooks } from "../registry.js";
import { kit } from "../words.js";
import "./switching.js";

/** With no signal, a newcomer starts on what is here, beginning with what still wants people. @param {State} fresh */
function itemsForNewcomer(fresh) {
  const others = Object.values(fresh.people).reverse();
  /** @type {Map<number, number>} */
  const given = new Map();
  others.forEach((other) => other.done.forEach((id) => given.set(id, (given.get(id) || 0) + 1)));
  const here = Array.from(new Set([...others.flatMap((other) => [...other.done, ...other.queue]), ...items.keys()]));
  const full = (/** @type {number} */ id) => (given.get(id) || 0) >= kit.labels_per_item;
  return [...here.filter((id) => !full(id)), ...here.filter(full)].filter((id) => items.has(id));
}

hooks.newcomer.push((person, fresh) => (person.queue = itemsForNewcomer(fresh)));
