// Field notes. One about a person is erased if that person withdraws.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { day, seat, shortCode, tell } from "./day.js";
import { readLog } from "./log.js";
import { deskButton, showDesk } from "./parts.js";

/** @param {string} [uid] Whom the note is about. */
screens.notes = async (uid) => {
  const about = (/** @type {string | undefined} */ person) =>
    person && person in state.people ? tell("card", shortCode(seat(state.people[person]).code)) : "";
  const box = el("textarea", {
    rows: "4",
    maxlength: "5000",
    dir: "auto",
    "aria-label": tell("notes"),
    placeholder: tell("no_names"),
  });
  const keep = async () => {
    const fields = { kind: "note", person: uid, text: box.value.trim(), step: day().plan.steps[day().step].kind };
    if (fields.text) await update((fresh, tables) => queueRecord(fresh, tables, fields));
    await screens.notes();
  };
  const earlier = (await readLog())
    .filter(({ record }) => record.kind === "note")
    .reverse()
    .map(({ record }) =>
      el(
        "p",
        { class: "card script", dir: "auto" },
        about(record.person) && el("b", {}, about(record.person), ": "),
        record.text,
      ),
    );
  showDesk("notes", about(uid) || tell("field_notes"), [box, ...earlier], [deskButton("keep", "tick", keep, "main")]);
};
