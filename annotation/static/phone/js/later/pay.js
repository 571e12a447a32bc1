// What a person has earned: the ledger's figure as last heard, and what the outbox adds to it. All in hundredths.

import { el } from "../dom.js";
import { boot, hooks } from "../registry.js";
import { view } from "../screen.js";
import { newId, state, transact } from "../store.js";
import { digits, language, phrase, phraseWording, say } from "../words.js";
import { menuParts } from "./menus.js";

/**
 * For one item: its rate, whether an earlier answer stands, whether the latest does, and its recordings.
 * @typedef {[string, boolean, boolean, number]} Credited
 * @typedef {{seq: number, items: Record<string, Credited>}} Book A person's answers that have had their receipt.
 */

/** @param {State} from @returns {Pay} */
function payIn(from) {
  return from.pay || { tag: "", currency: "", rates: {}, people: {}, since: {} };
}

/** Apart from the state, which every tap writes. @param {Tables} tables @param {string} uid @returns {Promise<Book>} */
async function bookOf(tables, uid) {
  return (await tables.get("state", "pay " + uid)) || { seq: 0, items: {} };
}

/** @param {Values} record */
function recordingsIn(record) {
  return Object.values(record.values || {}).filter((value) => value && value.clip).length;
}

/** @param {Pay} pay @param {Credited | undefined} credited */
function worthOf(pay, credited) {
  const [answer, recording] = (credited && pay.rates[credited[0]]) || [0, 0];
  return credited && (credited[1] || credited[2]) ? answer + recording * credited[3] : 0;
}

/** Notes a record as credits.py does, and returns what it adds. @param {Pay} pay @param {Book} book @param {Values} record */
function enterInBook(pay, book, record) {
  const before = book.items[record.item];
  const answered = record.status === "answered";
  if (record.seq <= book.seq || !(before || answered)) return 0;
  const earlier = !!before && (before[1] || (before[2] && !record.supersedes));
  const rate = before ? before[0] : record.rate || pay.rate || "";
  book.items[record.item] = [rate, earlier, answered, earlier ? before[3] : recordingsIn(record)];
  book.seq = record.seq;
  return worthOf(pay, book.items[record.item]) - worthOf(pay, before);
}

/** @param {Tables} tables @param {string} uid @returns {Promise<PhoneRecord[]>} */
async function unsentOf(tables, uid) {
  return (await tables.all("outbox")).filter((record) => record.person === uid);
}

/** Their book as it will be once the outbox has gone. @param {Pay} pay @param {Tables} tables @param {string} uid */
async function withUnsent(pay, tables, uid) {
  const book = await bookOf(tables, uid);
  const answers = (await unsentOf(tables, uid)).filter((record) => record.kind === "answer");
  return { book, unsent: answers.reduce((sum, record) => sum + enterInBook(pay, book, record), 0) };
}

/** @param {Book} book */
function workDone(book) {
  return Object.entries(book.items).flatMap(([item, [rate, earlier, latest, recordings]]) =>
    earlier || latest ? [[+item, rate, recordings]] : [],
  );
}

/** The ledger's word on someone, and what has had its receipt since. @param {string} uid */
export function balanceOf(uid) {
  const { people, since } = payIn(state);
  const [code, earned, paid] = people[uid] || ["", 0, 0];
  return { code, earned: earned + (since[uid] || 0), paid };
}

/** @param {number} amount @param {string} currency */
export function inMoney(amount, currency) {
  return `${currency} ${digits((amount / 100).toFixed(amount % 100 ? 2 : 0))}`;
}

/** Whether whoever has just withdrawn is owed anything. */
export function leaverIsOwed() {
  const { leaver } = payIn(state);
  if (!leaver || state.current) return false;
  const { code, earned, paid } = balanceOf(leaver.uid);
  return !!code && earned + leaver.unsent > paid;
}

/** @param {string} name @param {number} amount @returns {[string, string]} */
function payLine(name, amount) {
  return [name, say(phraseWording(name)).replace("{n}", () => inMoney(amount, payIn(state).currency))];
}

/** As `pay_in_words` in phones.py. None, in a study that does not pay. @param {string} uid */
async function payLines(uid) {
  const pay = payIn(state);
  const { code, earned, paid } = balanceOf(uid);
  if (!state.people[uid]) {
    if (!pay.leaver || pay.leaver.uid !== uid || !leaverIsOwed()) return [];
    return [payLine("pay_stays", earned + pay.leaver.unsent - paid), ["pay_code", phrase("pay_code")], ["code", code]];
  }
  const [each, recording] = pay.rates[pay.rate || ""] || [0, 0];
  const { unsent } = await transact((tables) => withUnsent(pay, tables, uid));
  const total = earned + unsent;
  /** @type {Record<string, number>} */
  const amounts = { unsent, paid, owed: paid && total - paid, each, each_recording: recording };
  const lines = Object.entries(amounts).flatMap(([name, amount]) =>
    amount > 0 ? [payLine("pay_" + name, amount)] : [],
  );
  return lines.length || total > 0 ? [payLine("pay_earned", Math.max(total, 0)), ...lines] : [];
}

/** Keeps itself true as answers arrive, and is read out with its screen. @param {string} uid */
export function payCard(uid) {
  const card = el("div", { class: "card pay", "aria-live": "polite", hidden: "" });
  /** @type {Speech[]} */
  let said = [];
  const draw = async () => {
    const lines = await payLines(uid).catch(() => []);
    card.textContent = "";
    card.hidden = !lines.length;
    lines.forEach(([name, words]) => card.append(el("p", { "data-pay": name }, words)));
    const speech = (card.isConnected && view && view.speech) || [];
    const others = speech.filter((line) => !said.includes(line));
    said = lines.map(([, words]) => [words, language]);
    speech.splice(0, speech.length, ...others, ...said);
  };
  hooks.change.push(function redraw() {
    if (card.isConnected) draw();
    else hooks.change = hooks.change.filter((hook) => hook !== redraw);
  });
  draw();
  return card;
}

/**
 * What a withdrawal says of the work that it erases, so that it is still paid: which items, and never what was said.
 * @param {State} fresh @param {Tables} tables @param {string} uid
 */
export async function workToClaim(fresh, tables, uid) {
  const pay = payIn(fresh);
  if (fresh.current === uid && !boot.extension) {
    fresh.pay = { ...pay, leaver: { uid, unsent: (await withUnsent(pay, tables, uid)).unsent } };
  }
  const done = pay.rate ? workDone(await bookOf(tables, uid)) : [];
  tables.remove("state", "pay " + uid);
  const unsent = (await unsentOf(tables, uid)).flatMap((record) => {
    const { id, kind, seq, item, status, supersedes, rate, how } = record;
    const brief = { id, kind, seq, item, status, supersedes, rate, how, clip: record.clip ? true : undefined };
    const earns = kind === "answer" || kind === "example" || (kind === "person" && rate);
    return earns ? { ...brief, recordings: recordingsIn(record) } : [];
  });
  return { done: done.length ? done : undefined, unsent: unsent.length ? unsent : undefined };
}

/** @param {Pay} pay @param {Tables} tables @param {Person} person @param {Values[]} arrived @param {any} reply */
async function noteReceipts(pay, tables, person, arrived, reply) {
  const book = await bookOf(tables, person.uid);
  for (const record of arrived) {
    // What is held earns nothing until it is accepted.
    const noted = (reply.held || []).includes(record.id) ? { ...record, status: "held" } : record;
    pay.since[person.uid] = (pay.since[person.uid] || 0) + enterInBook(pay, book, noted);
    if (noted !== record && !book.items[record.item]) book.items[record.item] = [record.rate || "", false, false, 0];
  }
  // Those that arrived before this part of the client did.
  for (const item of person.answered.filter((id) => !book.items[id] && !person.waiting.includes(id))) {
    book.items[item] = [pay.rate || "", false, true, 0];
  }
  tables.put("state", "pay " + person.uid, book);
}

hooks.request.push((body) => {
  if (body.news) body.pay = payIn(state).tag;
});

hooks.reply.push(async (reply, fresh, tables, body) => {
  const pay = (fresh.pay = payIn(fresh));
  if (reply.pay) {
    const { tag, currency = "", people = {}, rate: [key = "", ...amounts] = [] } = reply.pay;
    Object.assign(pay, { tag, currency, people, rate: key });
    if (key) pay.rates[key] = amounts;
  }
  /** @type {Values[]} */
  const arrived = body.records
    .map((/** @type {Values} */ one) => ({ ...body.common, ...one }))
    .filter((/** @type {Values} */ one) => reply.received.includes(one.id));
  for (const person of boot.extension ? [] : Object.values(fresh.people)) {
    const theirs = arrived.filter((one) => one.kind === "answer" && one.person === person.uid);
    if (theirs.length || reply.pay) await noteReceipts(pay, tables, person, theirs, reply);
  }
  const { leaver } = pay;
  if (leaver && arrived.some((one) => one.kind === "withdrawal" && one.person === leaver.uid)) {
    pay.since[leaver.uid] = (pay.since[leaver.uid] || 0) + leaver.unsent;
    leaver.unsent = 0;
  }
  // The ledger's figure, new or as it was, holds all that was sent up to this request.
  if ("pay" in body && reply.status !== "revoked" && reply.status !== "stray") pay.since = {};
});

hooks.record.push((record, fresh) => {
  const pay = payIn(fresh);
  if (record.kind === "answer" && pay.rate) record.rate = pay.rate;
  if (pay.leaver && record.person !== pay.leaver.uid && record.kind !== "withdrawal") delete pay.leaver;
});

// A restore may have lost answers that this phone has forgotten. The work was done all the same.
hooks.resend.push(async (fresh, tables) => {
  const records = [];
  for (const person of payIn(fresh).rate ? Object.keys(fresh.people) : []) {
    const done = workDone((await withUnsent(payIn(fresh), tables, person)).book);
    if (done.length) records.push({ id: newId(), seq: ++fresh.seq, kind: "work", person, done });
  }
  return records;
});

// A facilitator's phone shows pay at the desk.
for (const [menu, parts] of Object.entries(menuParts)) {
  if (menu !== "more" && !boot.extension && !boot.preview) parts.push((person) => payCard(person.uid));
}
