// Facilitator mode: the annotator's client, with a circle of people in front of it and a desk behind a PIN.

import { unconfirmedWords } from "../../../annotation/static/phone/js/later/drafts.js";
import { currentPerson } from "../../../annotation/static/phone/js/records.js";
import { hooks, screens, visit } from "../../../annotation/static/phone/js/registry.js";
import { useLanguage } from "../../../annotation/static/phone/js/words.js";
import { showCircle, showTurnOver, tasksOf } from "./circle.js";
import { day, seat } from "./day.js";
import "./leaving.js";
import "./moving.js";
import "./notes.js";
import { choosePin } from "./pin.js";
import { setUp, showNotEnrolled } from "./ready.js";
import "./run.js";
import "./saving.js";
import { askExample, askUnderstanding, keepExample } from "./tasks.js";

/** Returns false to leave the screen to the client, which does the annotating. */
function drawFieldScreen() {
  const person = currentPerson();
  useLanguage(person ? person.language : day().language);
  const [task] = person ? tasksOf(person) : [];
  if (!day().plan) showNotEnrolled();
  else if (!day().pin) choosePin();
  else if (!person) (screens.deskIsOpen() ? screens.run : showCircle)();
  else if (!task) showTurnOver(person);
  else if (task === "examples") askExample(person);
  else if (task !== "annotation") askUnderstanding(person, task);
  return task !== "annotation";
}

visit.asksForPacks = false;
hooks.start.push(setUp);
hooks.route.push(drawFieldScreen);
hooks.turnEnds.push(async (person, fresh, tables) => {
  seat(person).lastTurn = day(fresh).turns;
  // An example that was written or spoken is kept, though the phone was passed on before "Done".
  const words = person.draft && !person.draft.item && unconfirmedWords(person.draft, "example");
  if (words) await keepExample(fresh, tables, person, words);
});
