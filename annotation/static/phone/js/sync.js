// Brings records home and items back. A record leaves the outbox only when a reply names its id.

import { holdLeft, send } from "./network.js";
import { items, keepItems, missingItems, packRequest, takeOrder } from "./pack.js";
import { isFirstAnswer, seatPerson, tally } from "./records.js";
import { boot, hooks, visit } from "./registry.js";
import { state, transact, update } from "./store.js";

const LARGEST_BATCH = 200;
const SHARED_FIELDS = ["kind", "person", "version", "status", "how"];
// Headers outweigh an answer many times over, so answers travel together unless their author pauses.
const ANSWERS_TO_A_SYNC = 20;

let batchSize = LARGEST_BATCH;
/** Records that something on the way refuses even alone. They stay, and hold up nothing else. */
const oversized = new Set();
/** @type {Promise<boolean> | null} */
let running = null;
let askedAgain = false;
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

export function awaitsPersonalCode() {
  return boot.personal && !state.claimed.includes(boot.code);
}

/** @param {State} fresh @param {Tables} tables @param {PhoneRecord[]} batch @param {any} body @param {any} reply */
async function takeReply(fresh, tables, batch, body, reply) {
  const received = new Set(reply.received);
  const named = batch.filter((record) => received.has(record.id));
  // Another tab may have had the same receipt.
  for (const record of await Promise.all(named.map((sent) => tables.get("outbox", sent.seq)))) {
    if (!record) continue;
    tables.remove("outbox", record.seq);
    tally(fresh, record, -1);
    if (isFirstAnswer(record)) fresh.arrived++;
  }
  fresh.joined = true;
  fresh.status = reply.status;
  if (reply.resumed) {
    const { uid, language, consent } = reply.resumed;
    const resumed = { consent, taught: Infinity, visiting: true };
    if (!fresh.people[uid]) Object.assign(seatPerson(fresh, uid, language), resumed);
    fresh.claimed.push(boot.code);
    fresh.current = uid;
  }
  const person = body.pack && fresh.people[body.pack.person];
  if (person && reply.order) takeOrder(fresh, person, body.pack.size, reply.order);
  // An item that was asked for and not sent is gone from the study.
  const gone = (body.need || []).filter((/** @type {number} */ id) => !items.has(id));
  for (const holder of gone.length ? Object.values(fresh.people) : []) {
    holder.queue = holder.queue.filter((id) => !gone.includes(id));
  }
  for (const hook of hooks.reply) await hook(reply, fresh, tables);
}

/** The server has lost this phone, as after a restore: join again, and say again who is here. */
function rejoin() {
  return update((fresh, tables) => {
    fresh.joined = false;
    for (const person of Object.values(fresh.people)) {
      person.papers.forEach((record) => tables.put("outbox", record.seq, record));
    }
  });
}

/** One request. Resolves to whether another is needed. @param {{part: "head" | "reserve" | "nothing"}} pack */
async function exchange(pack) {
  /** @type {PhoneRecord[]} */
  const queued = await transact((tables) => tables.all("outbox", batchSize + oversized.size + 1));
  const sendable = queued.filter((record) => !oversized.has(record.id));
  const batch = sendable.slice(0, batchSize);
  const last = batch.length === sendable.length;
  const need = last ? missingItems().slice(0, batchSize * 3) : [];
  /** @type {any} */
  const body = {
    format: 1,
    invite: !state.joined || awaitsPersonalCode() ? boot.code || undefined : undefined,
    ...compact(batch),
    pack: last && !need.length ? packRequest(pack.part) : undefined,
    need: need.length ? need : undefined,
    news: (last && pack.part === "head") || undefined,
  };
  hooks.request.forEach((hook) => hook(body));
  const response = await send("/j/sync", "POST", JSON.stringify(body), { "Content-Type": "application/json" });
  if (response.status === 413 && batch.length) {
    if (batch.length === 1) oversized.add(batch[0].id);
    batchSize = Math.ceil(batch.length / 2);
    return true;
  }
  const reply = await response.json();
  const refusal = reply.error && reply.error.code;
  if (refusal === "unknown_phone" && state.joined) return rejoin().then(() => true);
  visit.refused = refusal === "closed_invite";
  if (!response.ok || !Array.isArray(reply.received)) throw new Error("no receipt");
  // Apart from the receipt, which a phone with no room for more items must still take in.
  if (reply.items) await transact((tables) => keepItems(tables, reply.items), "readwrite").catch(() => {});
  await update((fresh, tables) => takeReply(fresh, tables, batch, body, reply));
  visit.cutOff = false;
  hooks.synced.forEach((hook) => hook(reply));
  if (batch.some((record) => !reply.received.includes(record.id))) throw new Error("part of a receipt");
  if (body.pack) pack.part = pack.part === "head" && visit.settled ? "reserve" : "nothing";
  return !last || missingItems().length > 0 || !!packRequest(pack.part);
}

async function drain() {
  try {
    do {
      askedAgain = false;
      /** @type {{part: "head" | "reserve" | "nothing"}} */
      const pack = { part: "head" };
      while (await exchange(pack));
    } while (askedAgain);
    failures = 0;
    batchSize = Math.min(batchSize * 2, LARGEST_BATCH);
  } catch {
    visit.cutOff = true;
    // At random, so that a courtyard of phones does not come back all at once.
    syncIn(holdLeft() + Math.min(1000 * 2 ** failures++, 40000) * (0.5 + Math.random()));
  }
  running = null;
  hooks.change.forEach((hook) => hook(false));
  return !visit.cutOff;
}

/** Resolves to whether everything went through. A failure is tried again by itself. */
export function sync() {
  if (boot.preview || !(state.joined || state.seq || boot.personal)) return Promise.resolve(false);
  clearTimeout(syncTimer);
  askedAgain = !!running;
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
