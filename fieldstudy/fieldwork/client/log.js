// All that was given on this phone. The outbox forgets what has arrived; earnings, moves and a restore still need it.

import { balanceOf } from "../../../annotation/static/phone/js/later/pay.js";
import { isToPresentText } from "../../../annotation/static/phone/js/later/upkeep.js";
import { items } from "../../../annotation/static/phone/js/pack.js";
import { hooks } from "../../../annotation/static/phone/js/registry.js";
import { state, transact, update } from "../../../annotation/static/phone/js/store.js";
import { kit } from "../../../annotation/static/phone/js/words.js";
import { day, seat } from "./day.js";

const LOGGED_KINDS = ["answer", "understanding", "example", "note", "viewing", "removal"];
const PAID_KINDS = ["answer", "example", "person"];

/** The names of the questions whose answers hold an item's own words. */
function quotingQuestions() {
  return kit.design.questions.flatMap(({ name, type }) => (type === "spans" || type === "correct" ? name : []));
}

hooks.record.push((record, fresh, tables) => {
  const person = fresh.people[record.person || ""];
  if (record.kind === "answer" && person) record.how = seat(person).how;
  // One that is moved keeps the rate that it was given at.
  if (PAID_KINDS.includes(record.kind)) record.rate = record.rate || day(fresh).plan.rates.key;
  if (!LOGGED_KINDS.includes(record.kind)) return;
  tables.put("extra", record.id, { record, turn: day(fresh).turns, quotes: quotingQuestions() });
});

/** Oldest first, each with the key that it is stored under. @param {Tables} tables @returns {Promise<Logged[]>} */
export async function wholeLog(tables) {
  const [keys, entries] = await Promise.all([tables.keys("extra"), tables.all("extra")]);
  return entries
    .map((entry, at) => ({ ...entry, key: keys[at] }))
    .sort((one, other) => one.record.seq - other.record.seq);
}

/** What nothing has corrected, moved or taken back. @param {Logged[]} log */
export function stillGiven(log) {
  const replaced = new Set(log.map(({ record }) => record.supersedes || record.of));
  return log.filter(({ record }) => !replaced.has(record.id) && record.status !== "retracted");
}

export function readLog() {
  return transact(wholeLog);
}

/** A record, and each before it that it took the place of. @param {Logged[]} log @param {PhoneRecord} record */
export function lineOf(log, record) {
  const line = [record];
  for (let at = log.length - 1; at >= 0; at--) {
    if (log[at].record.id === line[line.length - 1].supersedes) line.push(log[at].record);
  }
  return line;
}

/** One answer to each item: of unlinked repeats the first, as counting.py has it. @param {Logged[]} log @param {string} uid */
export function answersOf(log, uid) {
  const theirs = stillGiven(log).filter(({ record }) => record.person === uid && record.status === "answered");
  const begun = theirs.map(({ record }) => ({ record, seq: Math.min(...lineOf(log, record).map((one) => one.seq)) }));
  begun.sort((one, other) => other.seq - one.seq);
  return Array.from(new Map(begun.map(({ record }) => [record.item, record])).values());
}

/** Removes what a person gave, under whatever name. Returns the ids of what was filed under another's. @param {Tables} tables @param {string} uid */
export async function eraseFromLog(tables, uid) {
  const log = await wholeLog(tables);
  const theirs = log.flatMap(({ record }) => (record.person === uid ? lineOf(log, record) : []));
  const ids = new Set(theirs.map((record) => record.id));
  log.forEach(({ record, key }) => ids.has(record.id) && tables.remove("extra", key));
  const own = new Set(theirs.flatMap((record) => (record.person === uid ? record.id : [])));
  return Array.from(new Set(theirs.map((record) => record.supersedes))).filter((id) => id && !own.has(id));
}

/** The recordings that a record names. @param {PhoneRecord} record @returns {string[]} */
export function clipsIn(record) {
  return [record, ...Object.values(record.values || {})].flatMap((holder) => holder.clip || []);
}

/** In hundredths. @param {PhoneRecord | undefined} record @param {"attending" | "answer" | "recording"} what */
function rateOf(record, what) {
  const { plan, rates = {} } = day();
  return Math.round(100 * ((!plan.rates.own && record && rates[record.rate]) || plan.rates)[what]);
}

/** As the ledger counts it, in hundredths, for what was given on this phone. @param {Logged[]} log @param {string} uid */
export function earned(log, uid) {
  const examples = stillGiven(log).flatMap(({ record }) =>
    record.person === uid && record.kind === "example" ? record : [],
  );
  const given = [...answersOf(log, uid), ...examples];
  const theirs = log.flatMap(({ record }) => (record.person === uid && record.status === "answered" ? record : []));
  const person = state.people[uid];
  // Someone who carries on with another phone is paid for attending by the one that gave them their card.
  let total = +seat(person).code.split("-")[1] === day().plan.slot ? rateOf(person.papers[0], "attending") : 0;
  for (const record of given) {
    const first = theirs.find(({ item }) => item === record.item) || record;
    total += (record.clip ? 0 : rateOf(first, "answer")) + clipsIn(record).length * rateOf(first, "recording");
  }
  // A payment is for all of their work, some of which may be on another phone.
  const ledger = balanceOf(uid);
  const owed = Math.min(Math.max(total - ledger.paid, ledger.earned - ledger.paid, 0), total);
  const answers = given.filter((record) => !record.clip).length;
  return { answers, recordings: given.flatMap(clipsIn).length, owed, paid: ledger.paid };
}

/** @param {State} fresh @param {Tables} tables */
export async function countFromLog(fresh, tables) {
  const log = await wholeLog(tables);
  for (const person of Object.values(fresh.people)) person.answered = answersOf(log, person.uid).map((one) => one.item);
}

// Release 1.0.0 did not keep skips apart from answers, but its log did.
hooks.start.push(() => state.enrolled && update(countFromLog).catch(() => {}));

hooks.resend.push(async (_, tables) => (await wholeLog(tables)).flatMap(({ record, cut }) => (cut ? [] : record)));

// An item that was retired may be brought back, and no pack is dealt again to bring it.
hooks.request.push((body) => {
  const { pack, shared } = day().plan;
  if (body.have) body.have.push(...[...pack, ...shared].flatMap((id) => (items.has(id) ? [] : [[id, ""]])));
});

// An item's old words may have been redacted, so they are cut from the answers that quote them.
hooks.reply.push(async (_reply, _fresh, tables, body) => {
  for (const { key, ...entry } of body.have ? await wholeLog(tables) : []) {
    const { record, quotes = quotingQuestions() } = entry;
    if (record.kind !== "answer" || entry.cut || isToPresentText(record)) continue;
    const values = Object.entries(record.values).filter(([name]) => !quotes.includes(name));
    if (values.length === Object.keys(record.values).length) continue;
    tables.put("extra", key, { ...entry, cut: true, record: { ...record, values: Object.fromEntries(values) } });
  }
});
