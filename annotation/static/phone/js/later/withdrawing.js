// Leaving the study. The phone erases its own copy at once, and the server's goes with the next sync.

import { el } from "../dom.js";
import { goOn } from "../flow.js";
import { currentPerson, queueRecord, tally } from "../records.js";
import { hooks, screens, visit } from "../registry.js";
import { showMessage, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { phrase, phraseWording } from "../words.js";
import { forgetClip } from "./uploads.js";

/** Removes all that this phone holds of a person. @param {State} fresh @param {Tables} tables @param {string} uid */
export async function forgetPerson(fresh, tables, uid) {
  for (const record of await tables.all("outbox")) {
    if (record.person !== uid || record.kind === "withdrawal") continue;
    tables.remove("outbox", record.seq);
    tally(fresh, record, -1);
  }
  for (const id of await tables.keys("clips")) {
    if ((await tables.get("clips", id)).person === uid) await forgetClip(fresh, tables, id);
  }
  delete fresh.people[uid];
  if (fresh.current === uid) fresh.current = null;
}

/** Erases a person here, and asks the server to. @param {State} fresh @param {Tables} tables @param {string} uid */
export async function erasePerson(fresh, tables, uid) {
  await forgetPerson(fresh, tables, uid);
  queueRecord(fresh, tables, { kind: "withdrawal", person: uid });
}

screens.withdraw = () => {
  const person = /** @type {Person} */ (currentPerson());
  const back = wideButton("back", "undo", phrase("back"), goOn, "main");
  // A code can be overheard, so it is not enough to erase someone's work.
  if (person.visiting) return showMessage("withdraw", "people", phraseWording("erase_elsewhere"), { actions: [back] });
  const erase = async () => {
    await update((fresh, tables) => erasePerson(fresh, tables, person.uid));
    visit.item = null;
    const told = (/** @type {boolean} */ arrived) =>
      showMessage("withdrawn", "courtyard", phraseWording(arrived && !state.unsent ? "erased" : "erased_here"), {
        actions: [wideButton("continue", "go", phrase("next"), goOn, "main")],
      });
    told(false);
    sync().then((arrived) => document.querySelector("[data-screen=withdrawn]") && told(arrived));
  };
  showMessage("withdraw", "people", phraseWording("erase_sure"), {
    actions: [el("div", { class: "row" }, back, wideButton("erase", "erase", phrase("erase_yes"), erase, "grave"))],
  });
};

hooks.reply.push(async (reply, fresh, tables) => {
  for (const uid of reply.withdrawn || []) if (fresh.people[uid]) await forgetPerson(fresh, tables, uid);
});
