// Leaving the study. The phone erases its own copy at once, and the server's goes with the next sync.

import { el } from "../dom.js";
import { goOn } from "../flow.js";
import { currentPerson, queueRecord } from "../records.js";
import { hooks, screens, visit } from "../registry.js";
import { attempt, showMessage, view, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { recount } from "../whereabouts.js";
import { phrase, phraseWording } from "../words.js";
import { leaverIsOwed, payCard, workToClaim } from "./pay.js";
import { forgetClip } from "./uploads.js";

/** The withdrawal that the screen tells of. */
let farewellShown = "";

/**
 * Removes all that this phone holds of a person, and asks the server to.
 * @param {State} fresh @param {Tables} tables @param {string} uid
 * @param {string[]} [misfiled] The ids of records that they gave under another's name.
 * @param {({kind: string} & Values)[]} [first] Records that the server needs before the withdrawal.
 */
export async function erasePerson(fresh, tables, uid, misfiled, first = []) {
  const work = await workToClaim(fresh, tables, uid);
  for (const record of await tables.all("outbox")) {
    if (record.person === uid || (misfiled || []).includes(record.id)) tables.remove("outbox", record.seq);
  }
  for (const id of await tables.keys("clips")) {
    if ((await tables.get("clips", id)).person === uid) await forgetClip(fresh, tables, id);
  }
  delete fresh.people[uid];
  if (fresh.current === uid) fresh.current = null;
  const said = [...first, { kind: "withdrawal", misfiled, ...work }].map((fields) =>
    queueRecord(fresh, tables, { ...fields, person: uid }),
  );
  // They hold nothing that the person said, and a restored backup must hear of it again.
  fresh.farewells = [...(fresh.farewells || []), ...said];
  await recount(fresh, tables);
  return said[said.length - 1].id;
}

/** @param {string} name */
function showWithdrawn(name) {
  const { leaver } = state.pay || {};
  const next = async () => {
    if (leaver) await update((fresh) => fresh.pay && delete fresh.pay.leaver);
    await goOn();
  };
  showMessage("withdrawn", "courtyard", phraseWording(name), {
    body: [leaver && payCard(leaver.uid)],
    actions: [wideButton("continue", "go", phrase("next"), next, "main")],
  });
}

// Until they have moved on from it, since nothing else will tell them how to claim their pay.
hooks.route.push(() => {
  if (leaverIsOwed()) showWithdrawn("pay_left");
  return leaverIsOwed();
});

screens.withdraw = () => {
  const person = /** @type {Person} */ (currentPerson());
  const back = wideButton("back", "undo", phrase("back"), goOn, "main");
  if (!person) return goOn();
  // A code can be overheard, so it is not enough to erase someone's work.
  if (person.visiting) return showMessage("withdraw", "people", phraseWording("erase_elsewhere"), { actions: [back] });
  const erase = async () => {
    farewellShown = await update((fresh, tables) => erasePerson(fresh, tables, person.uid));
    visit.item = null;
    showWithdrawn("erased_here");
    sync();
  };
  showMessage("withdraw", "people", phraseWording("erase_sure"), {
    actions: [el("div", { class: "row" }, back, wideButton("erase", "erase", phrase("erase_yes"), erase, "grave"))],
  });
};

hooks.reply.push(async (reply, fresh, tables) => {
  for (const uid of reply.withdrawn || []) {
    if (!fresh.people[uid]) continue;
    await erasePerson(fresh, tables, uid);
    visit.again = true;
  }
});

// Only the withdrawal's own receipt says that the server has erased anything.
hooks.synced.push(({ received, held = [] }) => {
  if (view && view.name === "withdrawn" && received.includes(farewellShown)) {
    showWithdrawn(held.includes(farewellShown) ? "erase_waits" : "erased");
  } else if (view && view.name !== "withdrawn" && leaverIsOwed()) attempt(goOn);
});
