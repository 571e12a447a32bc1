// Keeps what is on the phone true: items that changed, work that was done on another phone, and what is to be redone.

import { items, keepItems } from "../pack.js";
import { hooks, screens, visit } from "../registry.js";
import { showWaiting } from "../screen.js";
import { state } from "../store.js";
import { closeDraft } from "./drafts.js";

/** The server's stamp on the study's items, as last heard. @type {string | undefined} */
let newestStamp;
let heardStamp = false;

/** As `mark_of` in packs.py. @param {Item} item */
function markOf({ revision = 0, voices = {} }) {
  return [revision, ...Object.values(voices).sort()].join(" ");
}

/** Whether the words that something was given to are still the item's. @param {Values} given */
export function isToPresentText(given) {
  const item = items.get(given.item);
  return !!item && (item.revision || 0) === (given.revision || 0);
}

function itemsAreStale() {
  return heardStamp && newestStamp !== state.stamp;
}

hooks.request.push((body) => {
  const person = body.pack && state.people[body.pack.person];
  if (person) Object.assign(body.pack, { done: person.untold, since: person.since });
  if (state.reviewing) body.reviewing = true;
  // Apart from answers, whose receipts must not wait behind texts.
  if (!itemsAreStale() || body.records.length || !body.news) return;
  body.have = Array.from(items.values(), (item) => [item.id, markOf(item)]);
  body.room = visit.room;
});

/** @param {State} fresh @param {Tables} tables @param {any} reply */
async function takeChangedItems(fresh, tables, reply) {
  // In this transaction, so that the stamp is never stored without them.
  keepItems(tables, reply.items || []);
  for (const person of Object.values(fresh.people)) {
    const { draft } = person;
    if (draft && draft.item && draft.version && !isToPresentText(draft)) {
      await closeDraft(fresh, tables, person);
      visit.again = true;
    }
    if (person.last && !isToPresentText(person.last)) person.last = null;
  }
  if (reply.compared) fresh.stamp = reply.stamp;
}

/** @param {Person} person @param {Tables} tables @param {any} reply @param {any} asked */
async function takeNewsOf(person, tables, { order = [], elsewhere, unconsented, unknown_person }, asked) {
  /** @type {PhoneRecord[]} */
  const unsent = (await tables.all("outbox")).filter((record) => record.person === person.uid);
  // The server deals an item again when its words or its question have changed. It knows of all but these.
  const unknown = new Set([...(person.untold || []), ...unsent.map((record) => record.item)]);
  const again = new Set(order.filter((/** @type {number} */ id) => !unknown.has(id)));
  person.done = person.done.filter((id) => !again.has(id));
  if (person.last && again.has(person.last.item)) person.last = null;
  person.stranded = unknown_person;
  const told = new Set(asked.done);
  const untold = (person.untold || []).filter((id) => !told.has(id));
  person.untold = untold.length ? untold : undefined;
  const consentIsOnItsWay = unsent.some((record) => record.kind === "consent");
  // A restore lost it, or the wording that it was given to, so it is asked again.
  if (unconsented && !consentIsOnItsWay) Object.assign(person, { consent: null, dealt: null });
  if (!elsewhere) return;
  const done = new Set(elsewhere.done);
  person.queue = person.queue.filter((id) => !done.has(id) || unknown.has(id));
  person.since = elsewhere.since;
  const { consent } = elsewhere;
  const newer = consent && consent.id !== (person.consent || {}).id;
  if (newer && !consentIsOnItsWay) person.consent = consent;
}

hooks.reply.push(async (reply, fresh, tables, body) => {
  for (const { id, person, item } of body.records.map((/** @type {Values} */ one) => ({ ...body.common, ...one }))) {
    const author = item && (reply.held || []).includes(id) && fresh.people[person];
    if (author) author.untold = [...(author.untold || []), item];
  }
  if ("reviewing" in reply) fresh.reviewing = reply.reviewing;
  if (body.have) await takeChangedItems(fresh, tables, reply);
  const person = reply.order && fresh.people[body.pack.person];
  if (person) await takeNewsOf(person, tables, reply, body.pack);
});

const showFinished = screens.finished;
// Being dealt nothing does not mean that the work is done, if the server has lost the person's place on this phone.
screens.finished = (/** @type {Person} */ person) =>
  person.stranded ? showWaiting("link_closed") : showFinished(person);

hooks.synced.push((reply, body) => {
  if (!body.news) return;
  [heardStamp, newestStamp] = [true, reply.stamp];
  if (itemsAreStale()) visit.again = true;
});
