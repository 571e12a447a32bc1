// Brings records home and items back. A record leaves the outbox only when a reply names its id.

import { openScreen } from "./flow.js";
import { holdLeft, noSignal, replyOf, send, troubleOf, Unreachable } from "./network.js";
import { items, keepItems, missingItems, packRequest, takeOrder } from "./pack.js";
import { boot, hooks, visit } from "./registry.js";
import { state, transact, update } from "./store.js";
import { recount } from "./whereabouts.js";

const LARGEST_BATCH = 200;
const FEWEST_BYTES = 16000;
const MOST_BYTES = 200000;
const SHARED_FIELDS = ["kind", "person", "version", "status", "how"];
// Headers outweigh an answer many times over, so answers travel together unless their author pauses.
const ANSWERS_TO_A_SYNC = 20;

let batchSize = LARGEST_BATCH;
/** Records that something on the way refuses even alone. They stay, and hold up nothing else. */
const oversized = new Set();
/** @type {Promise<boolean> | null} */
let running = null;
let failures = 0;
let syncTimer = 0;
let pace = 0;

/** States once what every record of a batch has in common. @param {PhoneRecord[]} batch */
function compact(batch) {
  /** @type {Values} */
  const common = {};
  const records = batch.map((record) => ({ ...record }));
  for (const field of SHARED_FIELDS) {
    if (batch.length < 2 || batch.some((record) => record[field] !== batch[0][field])) continue;
    common[field] = batch[0][field];
    records.forEach((record) => delete record[field]);
  }
  return { common, records };
}

/** @param {State} fresh @param {Tables} tables @param {PhoneRecord[]} batch @param {any} body @param {any} reply */
async function takeReply(fresh, tables, batch, body, reply) {
  batch.forEach((record) => reply.received.includes(record.id) && tables.remove("outbox", record.seq));
  await recount(fresh, tables);
  fresh.joined = true;
  fresh.status = reply.status;
  /** @type {number[]} */
  const gone = reply.gone || [];
  gone.forEach((id) => items.delete(id));
  gone.forEach((id) => tables.remove("items", id));
  for (const hook of hooks.reply) await hook(reply, fresh, tables, body);
  const dealtTo = reply.order && fresh.people[body.pack.person];
  if (dealtTo) takeOrder(fresh, dealtTo, body.pack.size, reply.order);
  for (const person of Object.values(fresh.people)) {
    if (visit.asksForPacks) person.queue = person.queue.filter((id) => !gone.includes(id));
    if (reply.status !== "open") person.last = null;
  }
}

/** One request. Resolves to whether another is needed. @param {{part: "head" | "reserve" | "nothing"}} pack */
async function exchange(pack) {
  /** @type {PhoneRecord[]} */
  const queued = await transact((tables) => tables.all("outbox", batchSize + oversized.size + 1));
  const sendable = queued.filter((record) => !oversized.has(record.id));
  let room = visit.room;
  // A Bengali letter is three bytes.
  const batch = sendable.slice(0, batchSize).filter((one, at) => (room -= 3 * JSON.stringify(one).length) > 0 || !at);
  const last = batch.length === sendable.length;
  // Texts travel apart from answers, so that no receipt waits behind them.
  const apart = !batch.some((record) => record.kind === "answer");
  const need = last && apart ? missingItems() : [];
  const asked = last && !need.length ? packRequest(pack.part) : undefined;
  if (asked && !apart) delete asked.texts;
  /** @type {any} */
  const body = {
    format: 1,
    invite: (!state.joined && boot.code) || undefined,
    ...compact(batch),
    pack: asked,
    need: need.length ? need : undefined,
    room: need.length || (asked && asked.texts) ? visit.room : undefined,
    news: (last && pack.part === "head") || undefined,
  };
  hooks.request.forEach((hook) => hook(body));
  const response = await send("/j/sync", "POST", JSON.stringify(body), { "Content-Type": "application/json" });
  if (response.status === 413 && batch.length) {
    if (batch.length === 1) oversized.add(batch[0].id);
    batchSize = Math.ceil(batch.length / 2);
    return true;
  }
  const reply = await replyOf(response);
  const refusal = reply.error && reply.error.code;
  if (refusal === "unknown_phone" && state.joined) return openScreen("rejoin").then(() => true);
  visit.refused = refusal === "closed_invite";
  if (refusal) throw new Unreachable(response.status > 400 ? "link_closed" : "went_wrong");
  if (!response.ok || !Array.isArray(reply.received)) noSignal();
  // Apart from the receipt, which a phone with no room for more items must still take in.
  if (reply.items) await transact((tables) => keepItems(tables, reply.items), "readwrite").catch(() => {});
  await update((fresh, tables) => takeReply(fresh, tables, batch, body, reply));
  visit.cutOff = false;
  visit.trouble = "";
  visit.room = Math.min(2 * visit.room, MOST_BYTES);
  hooks.synced.forEach((hook) => hook(reply, body));
  if (batch.some((record) => !reply.received.includes(record.id))) noSignal();
  if (body.pack) pack.part = pack.part === "head" && visit.settled ? "reserve" : "nothing";
  return !last || missingItems().length > 0 || !!packRequest(pack.part);
}

async function drain() {
  try {
    do {
      visit.again = false;
      /** @type {{part: "head" | "reserve" | "nothing"}} */
      const pack = { part: "head" };
      while (await exchange(pack));
    } while (visit.again);
    failures = 0;
    batchSize = Math.min(batchSize * 2, LARGEST_BATCH);
  } catch (error) {
    visit.cutOff = true;
    visit.trouble = troubleOf(error);
    visit.room = Math.max(visit.room >> 1, FEWEST_BYTES);
    if (visit.trouble === "went_wrong") console.warn(error);
    // At random, so that a courtyard of phones does not come back all at once.
    syncIn(holdLeft() + Math.min(1000 * 2 ** failures++, 40000) * (0.5 + Math.random()));
  }
  running = null;
  hooks.change.forEach((hook) => hook(false));
  return !visit.cutOff;
}

/** Resolves to whether everything went through. A failure is tried again by itself. */
export function sync() {
  if (boot.preview || !(state.joined || state.seq || visit.resuming)) return Promise.resolve(false);
  clearTimeout(syncTimer);
  visit.again = !!running;
  return running || (running = drain());
}

/** @param {number} milliseconds */
export function syncIn(milliseconds) {
  clearTimeout(syncTimer);
  syncTimer = setTimeout(sync, milliseconds);
}

/** @param {number} spent Milliseconds that the answer took. */
export function syncAfterAnswer(spent) {
  // The first of a visit goes at once: it shows the person, and us, that answers get through.
  const pause = pace ? Math.min(Math.max(4 * pace, 2000), 120000) : 0;
  pace = pace ? 0.8 * pace + 0.2 * spent : spent || 1;
  if (!visit.cutOff) syncIn(state.unsent >= ANSWERS_TO_A_SYNC && !running ? 0 : pause);
}
