// The optional questions about the person. The phone may be shared, so it keeps which were answered, and not how.

import { el, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { queueRecord } from "../records.js";
import { boot, hooks } from "../registry.js";
import { show, showMessage, stepButton, tool, wideButton } from "../screen.js";
import { state, update } from "../store.js";
import { sync } from "../sync.js";
import { kit, phrase, phraseWording, spoken } from "../words.js";
import { menuParts } from "./menus.js";

/** A field session's facilitator asks them. */
function backgroundParts() {
  return (!boot.extension && kit.background) || [];
}

/** An empty value takes back what they said before. @param {string} uid @param {Record<string, string>} background */
function tellBackground(uid, background) {
  return update((fresh, tables) => {
    const person = fresh.people[uid];
    if (!person) return;
    const before = (person.told || []).filter((name) => !(name in background));
    person.told = [...before, ...Object.keys(background).filter((name) => background[name])];
    queueRecord(fresh, tables, { kind: "person", person: uid, background });
  });
}

/** @param {string} uid @param {number} place */
function askAboutPerson(uid, place) {
  const [person, part] = [state.people[uid], backgroundParts()[place]];
  if (!person || !part) {
    sync();
    return goOn();
  }
  const { name, label, options } = part;
  const onward = () => askAboutPerson(uid, place + 1);
  const reply = (/** @type {string} */ value) => tellBackground(uid, { [name]: value }).then(onward);
  const choices = options.map((option) =>
    stepButton(
      { class: "option", "data-answer": option.value },
      () => reply(option.value),
      worded("span", option.label),
    ),
  );
  const box = el("input", {
    class: "card typed",
    maxlength: "60",
    autocomplete: "off",
    "aria-label": spoken(label)[0],
  });
  const done = () => (box.value.trim() ? reply(box.value.trim()) : onward());
  show({
    name: "background",
    body: [
      worded("h1", label, "message"),
      (person.told || []).includes(name) && el("p", { class: "aside" }, phrase("said_before")),
      choices.length ? el("div", { class: "options across-2" }, ...choices) : box,
    ],
    actions: [
      !choices.length && wideButton("done", "go", phrase("done"), done, "main"),
      wideButton("rather-not", "cross", phrase("rather_not"), () => reply("")),
    ],
    speech: [label, ...options.map((option) => option.label), phraseWording("rather_not")].map(spoken),
    tools: [
      place > 0 && tool("undo", () => askAboutPerson(uid, place - 1)),
      tool("skip", onward),
      tool("stop", () => askAboutPerson(uid, Infinity)),
    ],
  });
}

/** @param {Person} person */
function offerBackground({ uid, told }) {
  const reply = (/** @type {number} */ place) => async () => {
    if (!told) await tellBackground(uid, {});
    await askAboutPerson(uid, place);
  };
  showMessage("about-you", "people", phraseWording("may_we_ask"), {
    actions: [
      el(
        "div",
        { class: "row" },
        wideButton("allow", "tick", phrase("yes"), reply(0)),
        wideButton("continue", "cross", phrase("no"), reply(Infinity)),
      ),
    ],
  });
}

// After their first item, when they have seen what the work is.
hooks.beforeItem.push((person) => {
  const due = backgroundParts().length > 0 && !person.told && !person.draft && person.done.length > 0;
  if (due) offerBackground(person);
  return due;
});

menuParts.more.push(
  (person) =>
    backgroundParts().length > 0 &&
    wideButton("background", "turn", phrase("background"), () => offerBackground(person)),
);
