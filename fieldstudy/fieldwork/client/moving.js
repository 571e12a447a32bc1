// Moves what was given under the wrong person. The facilitator sees which items, and never what was answered.

import { toggle } from "../../../annotation/static/phone/js/ask/choice.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { items } from "../../../annotation/static/phone/js/pack.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { button, notice, stepButton } from "../../../annotation/static/phone/js/screen.js";
import { update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { attendees, seat, shortCode, takesPart, tell } from "./day.js";
import { clipsIn, logKey, readLog } from "./log.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";

/** @param {State} fresh @param {Tables} tables @param {PhoneRecord} record @param {Person} from @param {Person} to */
async function moveRecord(fresh, tables, record, from, to) {
  /** @type {{kind: string} & Values} */
  const fields = { ...record, person: to.uid };
  delete fields.id;
  delete fields.seq;
  if (record.kind === "answer") {
    const { item, version } = record;
    fields.supersedes = record.id;
    seat(to).movedHere.push({ item, version, supersedes: record.id });
    from.done = from.done.filter((id) => id !== item);
    from.queue = [item, ...from.queue.filter((id) => id !== item)];
    to.done.push(item);
    to.queue = to.queue.filter((id) => id !== item);
    if (to.draft && to.draft.item === item) to.draft = null;
  } else {
    queueRecord(fresh, tables, { kind: "removal", of: record.id });
    const task = record.when || "examples";
    delete seat(from).finished[task];
    if (record.when) seat(to).finished[task] = true;
  }
  tables.remove("extra", logKey(record));
  queueRecord(fresh, tables, fields);
  for (const id of clipsIn(record)) {
    const clip = await tables.get("clips", id);
    if (clip) tables.put("clips", id, { ...clip, person: to.uid });
  }
}

/** @param {PhoneRecord} record */
function describeRecord(record) {
  const item = items.get(record.item);
  return item ? Array.from(item.text).slice(0, 60).join("") : tell("is_" + (record.when || record.kind));
}

/** @param {string} uid */
screens.move = async (uid) => {
  const given = (await readLog()).filter(({ record }) => record.person === uid && record.kind !== "note").reverse();
  /** @type {Set<PhoneRecord>} */
  const chosen = new Set();
  const turns = Array.from(new Set(given.map((entry) => entry.turn)), (turn, index) => {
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
  const next = () => (chosen.size ? askWhose(uid, Array.from(chosen).reverse()) : notice(tell("choose_some")));
  showDesk("move", tell(given.length ? "which_to_move" : "nothing_to_move"), turns, [
    sideBySide(
      backTo(() => screens.person(uid)),
      deskButton("whose", "go", next, "main"),
    ),
  ]);
};

/** @param {string} uid @param {PhoneRecord[]} records */
function askWhose(uid, records) {
  const moveTo = (/** @type {string} */ other) => async () => {
    await update(async (fresh, tables) => {
      for (const record of records) await moveRecord(fresh, tables, record, fresh.people[uid], fresh.people[other]);
    });
    sync();
    await screens.person(other);
  };
  const others = attendees().filter((person) => person.uid !== uid && takesPart(person));
  const choices = others.map((person) =>
    stepButton(
      { class: "option", "data-person": seat(person).code },
      moveTo(person.uid),
      el("span", {}, shortCode(seat(person).code)),
    ),
  );
  showDesk("whose", tell("whose"), [el("div", { class: "options" }, ...choices)], [backTo(() => screens.move(uid))]);
}
