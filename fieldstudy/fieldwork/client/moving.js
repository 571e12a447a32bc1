// Moves what was given under the wrong person. The facilitator sees which items, and never what was answered.

import { toggle } from "../../../annotation/static/phone/js/ask/several.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { forgetUnusedClips } from "../../../annotation/static/phone/js/later/uploads.js";
import { items } from "../../../annotation/static/phone/js/pack.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { button, notice, stepButton } from "../../../annotation/static/phone/js/screen.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { attendees, day, seat, shortCode, takesPart, tell } from "./day.js";
import { clipsIn, countFromLog, lineOf, readLog, stillGiven, wholeLog } from "./log.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";

const MOVABLE_KINDS = ["answer", "understanding", "example"];
// Stands in the list for the questions before or after, where they were begun and no record is made yet.
const UNFINISHED = "unfinished";

/** @param {Logged[]} log @param {Person} person @returns {Logged[]} */
function givenUnder(log, person) {
  const given = stillGiven(log).filter(
    ({ record }) => record.person === person.uid && MOVABLE_KINDS.includes(record.kind),
  );
  const begun = Object.entries(seat(person).answering).filter(([, answers]) => answers.length);
  const turn = seat(person).lastTurn || day().turns;
  return given.concat(begun.map(([when]) => ({ record: { id: when, seq: 0, kind: UNFINISHED, when }, turn, key: "" })));
}

/** What a person does once: an item, or the questions before or after. @param {PhoneRecord} record */
function taskOf(record) {
  return record.item || record.when;
}

/** @param {State} fresh @param {Tables} tables @param {Logged[]} log @param {PhoneRecord} record @param {Person} to */
async function moveRecord(fresh, tables, log, record, to) {
  /** @type {{kind: string} & Values} */
  const fields = { ...record, person: to.uid, supersedes: record.id };
  delete fields.id;
  delete fields.seq;
  if (record.kind !== "answer") queueRecord(fresh, tables, { kind: "removal", of: record.id });
  queueRecord(fresh, tables, fields);
  // Those that were taken back as well: it is the same voice.
  for (const id of lineOf(log, record).flatMap(clipsIn)) {
    const clip = await tables.get("clips", id);
    if (clip) tables.put("clips", id, { ...clip, person: to.uid });
  }
}

/** @param {State} fresh @param {Tables} tables @param {PhoneRecord[]} records @param {Person} from @param {Person} to */
async function moveRecords(fresh, tables, records, from, to) {
  const log = await wholeLog(tables);
  const here = givenUnder(log, from).map((entry) => entry.record);
  const staying = here.filter((record) => !records.some(({ id }) => id === record.id));
  // A turn of their own, so that they can be moved on without what the person gave themselves.
  day(fresh).turns++;
  for (const record of here.filter((one) => !staying.includes(one))) {
    const { item, when, kind } = record;
    const repeated = taskOf(record) && staying.some((one) => taskOf(one) === taskOf(record));
    if (kind === UNFINISHED) {
      const { answering, finished } = seat(to);
      if (!finished[when] && !(answering[when] || []).length) answering[when] = seat(from).answering[when];
      delete seat(from).answering[when];
      continue;
    }
    await moveRecord(fresh, tables, log, record, to);
    if (item) {
      if (!repeated) Object.assign(from, { done: allBut(from.done, item), queue: [item, ...allBut(from.queue, item)] });
      Object.assign(to, { done: [...allBut(to.done, item), item], queue: allBut(to.queue, item) });
      if (to.draft && to.draft.item === item) to.draft = null;
      continue;
    }
    if (!repeated) delete seat(from).finished[when || "examples"];
    if (when) seat(to).finished[when] = true;
    delete seat(to).answering[when];
  }
  // No record names an abandoned recording, so it cannot follow its speaker, and would outlast their withdrawal.
  await forgetUnusedClips(fresh, tables);
  await countFromLog(fresh, tables);
}

/** @param {number[]} ids @param {number} item */
function allBut(ids, item) {
  return ids.filter((id) => id !== item);
}

/** @param {PhoneRecord} record */
function describeRecord({ item, kind, when }) {
  const known = items.get(item);
  if (known) return Array.from(known.text).slice(0, 60).join("");
  return tell(kind === UNFINISHED ? "is_unfinished_" + when : "is_" + (when || kind));
}

/** @param {string} uid */
screens.move = async (uid) => {
  const log = await readLog();
  if (!state.people[uid]) return screens.people();
  const given = givenUnder(log, state.people[uid])
    .filter((entry) => !entry.cut)
    .reverse();
  /** @type {Set<PhoneRecord>} */
  const chosen = new Set();
  const latestFirst = Array.from(new Set(given.map((entry) => entry.turn))).sort((one, other) => other - one);
  const turns = latestFirst.map((turn, index) => {
    const records = given.filter((entry) => entry.turn === turn).map((entry) => entry.record);
    const flip = (/** @type {number} */ at) => chosen[toggle(rows[at]) ? "add" : "delete"](records[at]);
    const rows = records.map((record, at) =>
      button(
        { class: "text", "aria-pressed": "false", dir: "auto" },
        () => flip(at),
        el("span", {}, describeRecord(record)),
      ),
    );
    const all = () => records.forEach((record, at) => chosen.has(record) || flip(at));
    const title = tell(index ? "earlier_turn" : "last_turn", records.length);
    return el("div", { class: "texts" }, button({ class: "wide", "data-action": "whole-turn" }, all, title), ...rows);
  });
  const next = () => (chosen.size ? askWhose(uid, Array.from(chosen)) : notice(tell("choose_some")));
  showDesk("move", tell(given.length ? "which_to_move" : "nothing_to_move"), turns, [
    sideBySide(
      backTo(() => screens.person(uid)),
      deskButton("whose", "go", next, "main"),
    ),
  ]);
};

/** What the facilitator should know before these go to that person. @param {PhoneRecord[]} records @param {Person} to */
async function warningsOfMove(records, to) {
  const tasks = new Set(givenUnder(await readLog(), to).map(({ record }) => taskOf(record)));
  const repeats = records.filter((record) => taskOf(record) && tasks.has(taskOf(record))).length;
  const unwanted = to.consent && to.consent.record ? 0 : records.flatMap(clipsIn).length;
  const card = shortCode(seat(to).code);
  return [repeats && tell("already_answered", card, repeats), unwanted && tell("will_lose_recordings", card, unwanted)];
}

/** @param {string} uid @param {PhoneRecord[]} records */
function askWhose(uid, records) {
  const moveTo = async (/** @type {string} */ other) => {
    await update((fresh, tables) => {
      const [from, to] = [fresh.people[uid], fresh.people[other]];
      return from && to && moveRecords(fresh, tables, records, from, to);
    });
    sync();
    await screens.person(other);
  };
  const check = async (/** @type {Person} */ person) => {
    const warnings = await warningsOfMove(records, person);
    if (!warnings.some(Boolean)) return moveTo(person.uid);
    const go = deskButton("move_anyway", "go", () => moveTo(person.uid), "main");
    showDesk(
      "move-warning",
      tell("card", shortCode(seat(person).code)),
      warnings.map((words) => words && el("p", { class: "warning" }, words)),
      [
        sideBySide(
          backTo(() => askWhose(uid, records)),
          go,
        ),
      ],
    );
  };
  const others = attendees().filter((person) => person.uid !== uid && takesPart(person));
  const choices = others.map((person) =>
    stepButton(
      { class: "option", "data-person": seat(person).code },
      () => check(person),
      el("span", {}, shortCode(seat(person).code)),
    ),
  );
  showDesk("whose", tell("whose"), [el("div", { class: "options" }, ...choices)], [backTo(() => screens.move(uid))]);
}
