// Withdrawal through the facilitator. It is behind the PIN, so knowing someone's code is not enough.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { erasePerson } from "../../../annotation/static/phone/js/later/withdrawing.js";
import { hooks, screens, visit } from "../../../annotation/static/phone/js/registry.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { day, seat, shortCode, tell, uidFor } from "./day.js";
import { earned, eraseFromLog, readLog } from "./log.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";
import { money } from "./people.js";

/** So that none of them is given out. @param {State} fresh @param {string[]} codes */
function voidCards(fresh, codes) {
  day(fresh).withdrawn = Array.from(new Set([...day(fresh).withdrawn, ...codes]));
}

/** @param {State} fresh @param {Tables} tables @param {string} code */
async function withdrawCard(fresh, tables, code) {
  const uid = uidFor(code);
  const person = fresh.people[uid];
  const movedBefore = ((person && seat(person).movedHere) || []).map((answer) => answer.supersedes);
  const misfiled = [...(await eraseFromLog(tables, uid)), ...movedBefore];
  voidCards(fresh, [code]);
  // The server needs the code, to refuse a paper sheet that has it.
  await erasePerson(fresh, tables, uid, misfiled, [
    { kind: "person", code },
    ...(person ? [] : [{ kind: "unissued" }]),
  ]);
}

/** @param {string} code */
screens.leave = async (code) => {
  const uid = uidFor(code);
  const log = await readLog();
  const pay = uid in state.people ? tell("pay_first", money(earned(log, uid).owed)) : tell("not_on_this_phone");
  const erase = async () => {
    await update(async (fresh, tables) => day(fresh).withdrawn.includes(code) || withdrawCard(fresh, tables, code));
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
    await withdrawCard(fresh, tables, seat(fresh.people[uid]).code);
    visit.again = true;
  }
  voidCards(fresh, reply.withdrawn_cards || []);
});
