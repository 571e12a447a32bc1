// Withdrawal through the facilitator. It is behind the PIN, so knowing someone's code is not enough.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { forgetPerson } from "../../../annotation/static/phone/js/later/withdrawing.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { hooks, screens } from "../../../annotation/static/phone/js/registry.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { day, seat, shortCode, tell, uidFor } from "./day.js";
import { earned, eraseFromLog, readLog } from "./log.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";
import { money } from "./people.js";

/** @param {State} fresh @param {Tables} tables @param {string} code */
async function withdrawCard(fresh, tables, code) {
  const person = uidFor(code);
  const moved = fresh.people[person] ? seat(fresh.people[person]).movedHere : [];
  await forgetPerson(fresh, tables, person);
  await eraseFromLog(tables, person);
  day(fresh).withdrawn.push(code);
  // The server needs the code, to refuse a paper sheet that has it, and which misfiled answers were really theirs.
  queueRecord(fresh, tables, { kind: "person", person, code });
  moved.forEach((answer) => queueRecord(fresh, tables, { kind: "answer", person, status: "retracted", ...answer }));
  queueRecord(fresh, tables, { kind: "withdrawal", person });
}

/** @param {string} code */
screens.leave = async (code) => {
  const uid = uidFor(code);
  const pay =
    uid in state.people ? tell("pay_first", money(earned(await readLog(), uid).owed)) : tell("not_on_this_phone");
  const erase = async () => {
    await update((fresh, tables) => withdrawCard(fresh, tables, code));
    sync();
    showDesk("left", tell("erased_here"), [el("p", {}, tell("carry_it_home"))], [backTo(screens.people)]);
  };
  showDesk(
    "leave",
    tell("erase_card", shortCode(code)),
    [el("p", {}, tell("only_if_they_ask")), el("p", { class: "warning" }, pay)],
    [sideBySide(backTo(screens.people), deskButton("erase", "erase", erase, "grave"))],
  );
};

// First, while the client still knows whose code it was.
hooks.reply.unshift(async (reply, fresh, tables) => {
  for (const uid of reply.withdrawn || []) {
    if (!fresh.people[uid]) continue;
    day(fresh).withdrawn.push(seat(fresh.people[uid]).code);
    await eraseFromLog(tables, uid);
  }
});
