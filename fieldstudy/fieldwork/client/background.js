// How a person answers, and a background that they may decline, or give later.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { notice, wideButton } from "../../../annotation/static/phone/js/screen.js";
import { state, update } from "../../../annotation/static/phone/js/store.js";
import { phrase, say } from "../../../annotation/static/phone/js/words.js";
import { day, seat, shortCode, tell } from "./day.js";
import { dropDown, labelled, showDesk } from "./parts.js";

/** @param {Person} person */
export function howChooser(person) {
  /** @type {[string, string][]} */
  const ways = ["alone", "read_aloud", "entered"].map((way) => [way, tell(way)]);
  const chooser = dropDown("how", ways, seat(person).how);
  chooser.onchange = () =>
    update((fresh) => (seat(fresh.people[person.uid]).how = chooser.value)).catch(() => notice(phrase("not_saved")));
  return labelled(tell("how"), chooser);
}

/** The phone shows which parts were given, and not what was said. @param {string} uid @param {string} title @param {() => any} then */
export function askBackground(uid, title, then) {
  const person = state.people[uid];
  const { background: questions } = day().plan;
  const boxes = questions.map(({ name, options }) => {
    const blank = tell((seat(person).told || []).includes(name) ? "given_before" : "not_saying");
    if (!options.length)
      return el("input", { class: "field", name, maxlength: "60", autocomplete: "off", placeholder: blank });
    const choices = options.map((one) => /** @type {[string, string]} */ ([one.value, say(one.label)]));
    return dropDown(name, [["", blank], ...choices]);
  });
  const keep = async () => {
    const given = boxes.filter((box) => box.value.trim());
    const background = Object.fromEntries(given.map((box) => [box.name, box.value.trim()]));
    await update((fresh, tables) => {
      if (!given.length || !fresh.people[uid]) return;
      const theirs = seat(fresh.people[uid]);
      theirs.told = Array.from(new Set([...(theirs.told || []), ...Object.keys(background)]));
      queueRecord(fresh, tables, { kind: "person", person: uid, background });
    });
    await then();
  };
  showDesk(
    "background",
    title,
    [
      howChooser(person),
      el("p", { class: "aside" }, tell("background_is_optional")),
      ...questions.map(({ label }, index) => labelled(say(label), boxes[index])),
    ],
    [wideButton("done", "go", phrase("done"), keep, "main")],
  );
}

/** @param {string} uid */
screens.background = (uid) =>
  askBackground(uid, tell("card", shortCode(seat(state.people[uid]).code)), () => screens.person(uid));
