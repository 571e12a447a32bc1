// A shared phone: handing it over, and coming back to one's own work.

import { keepDraft } from "../answers.js";
import { el } from "../dom.js";
import { goOn } from "../flow.js";
import { currentPerson } from "../records.js";
import { screens, visit } from "../registry.js";
import { badge, show, stepButton, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { phrase, phraseWording, spoken } from "../words.js";

/** Ends the present turn, and with it undo, and begins another's. @param {string | null} uid */
export async function handOver(uid) {
  await keepDraft();
  await update((fresh) => {
    const person = currentPerson(fresh);
    if (person) {
      person.last = null;
      if (person.draft && person.draft.kept) {
        person.done.push(person.draft.item);
        person.queue = person.queue.filter((id) => !person.done.includes(id));
        person.draft = null;
      } else if (person.draft) {
        // Whoever taps this person's number must find nothing of theirs to read or hear.
        Object.assign(person.draft, { values: {}, asked: [], clip: undefined, typed: undefined });
      }
    }
    fresh.current = uid;
  });
  visit.item = null;
  sync();
  await goOn();
}

screens.turn = () => handOver(null);

screens.who = () => {
  const returning = Object.values(state.people).map((person) =>
    stepButton({ class: "person", "data-person": String(person.number) }, () => handOver(person.uid), badge(person)),
  );
  show({
    name: "who",
    body: [el("h1", { class: "message" }, phrase("who")), el("div", { class: "people" }, ...returning)],
    actions: [wideButton("continue", "turn", phrase("someone_new"), screens.welcome, "main")],
    speech: [spoken(phraseWording("who"))],
  });
};
