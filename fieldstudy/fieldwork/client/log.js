// What each person has given on this phone. The outbox forgets what has arrived; earnings and moves still need it.

import { hooks } from "../../../annotation/static/phone/js/registry.js";
import { transact } from "../../../annotation/static/phone/js/store.js";
import { day, seat } from "./day.js";

const LOGGED_KINDS = ["answer", "understanding", "example", "note"];

/** A later answer to an item takes the place of an earlier one. @param {PhoneRecord} record */
export function logKey(record) {
  return [record.person || "", record.kind, record.item || record.when || record.id].join("/");
}

hooks.record.push((record, fresh, tables) => {
  const person = fresh.people[record.person || ""];
  if (record.kind === "answer" && person) record.how = seat(person).how;
  if (!LOGGED_KINDS.includes(record.kind)) return;
  if (record.status === "retracted") tables.remove("extra", logKey(record));
  else tables.put("extra", logKey(record), { record, turn: day(fresh).turns });
});

/** Oldest first. @returns {Promise<Logged[]>} */
export async function readLog() {
  /** @type {Logged[]} */
  const entries = await transact((tables) => tables.all("extra"));
  return entries.sort((one, other) => one.record.seq - other.record.seq);
}

/** @param {Tables} tables @param {string} uid */
export async function eraseFromLog(tables, uid) {
  for (const key of await tables.keys("extra")) if (key.startsWith(uid + "/")) tables.remove("extra", key);
}

/** The recordings that a record names. @param {PhoneRecord} record @returns {string[]} */
export function clipsIn(record) {
  return [record, ...Object.values(record.values || {})].flatMap((holder) => holder.clip || []);
}

/** As earnings.py counts it. @param {Logged[]} log @param {string} uid */
export function earned(log, uid) {
  const theirs = log.map((entry) => entry.record).filter((record) => record.person === uid);
  const answers = theirs.filter((one) => one.status === "answered" || (one.kind === "example" && !one.clip)).length;
  const recordings = theirs.flatMap(clipsIn).length;
  const { rates } = day().plan;
  const owed = Math.round(100 * (rates.attending + answers * rates.answer + recordings * rates.recording)) / 100;
  return { answers, recordings, owed };
}
