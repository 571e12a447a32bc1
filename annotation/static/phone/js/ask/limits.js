// What a person would rather not be shown: Latin letters, obscene words, both or neither.

import { el, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { currentPerson } from "../records.js";
import { screens, visit } from "../registry.js";
import { show, stepButton } from "../screen.js";
import { update } from "../store.js";
import { sync } from "../sync.js";
import { kit, phraseWording, spoken } from "../words.js";

/** Each choice's phrase, and what it leaves out. plain.py has the same. @type {[string, string[]][]} */
const LIMITS = [
  ["without_both", ["latin", "obscene"]],
  ["without_latin", ["latin"]],
  ["without_obscene", ["obscene"]],
  ["without_none", []],
];

/** Sets what whoever has the turn would rather not be shown. @param {string[]} without */
async function leaveOut(without) {
  await update((fresh) => Object.assign(currentPerson(fresh) || {}, { without, dealt: null }));
  if (visit.settled) sync();
}

screens.limits = () => {
  const asked = kit.limits || [];
  const { without } = /** @type {Person} */ (currentPerson());
  const choices = LIMITS.filter(([, left]) => left.every((name) => asked.includes(name)));
  const buttons = choices.map(([name, left]) => {
    const chosen = !!without && asked.every((one) => without.includes(one) === left.includes(one));
    // What this study has stopped asking about stays as they chose it.
    const choose = () => leaveOut([...left, ...(without || []).filter((one) => !asked.includes(one))]).then(goOn);
    const attributes = { class: "option", "data-answer": name, "aria-pressed": String(chosen) };
    return stepButton(attributes, choose, worded("span", phraseWording(name)));
  });
  const prompt = phraseWording("what_to_show");
  show({
    name: "limits",
    body: [worded("h1", prompt, "message")],
    actions: [el("div", { class: "options across-1" }, ...buttons)],
    speech: [spoken(prompt), ...choices.map(([name]) => spoken(phraseWording(name)))],
  });
};
