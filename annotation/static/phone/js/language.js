// Choosing a language, and keeping to it: each person has theirs, and the phone has the last one chosen.

import { currentPerson, queueRecord } from "./records.js";
import { button } from "./screen.js";
import { state, update } from "./store.js";
import { fetchKit, kit, language, useLanguage } from "./words.js";

/** @param {Person} [person] Whoever has the turn. */
export async function resumeLanguage(person) {
  const latest = Object.values(state.people).pop();
  const code = person ? person.language : state.language || (latest ? latest.language : language);
  // The page holds one language, and the whole kit the rest.
  if (code !== language && kit.languages[code]) await fetchKit().catch(() => {});
  useLanguage(code);
}

/** @param {string} code */
async function chooseLanguage(code) {
  await fetchKit();
  await update((fresh, tables) => {
    const person = currentPerson(fresh);
    fresh.language = code;
    if (!person) return;
    person.language = code;
    // So that their personal code brings it to another phone.
    queueRecord(fresh, tables, { kind: "person", person: person.uid, language: code });
  });
  useLanguage(code);
}

/** A button for each of the study's other languages. @param {() => any} then */
export function languageButtons(then) {
  const others = Object.keys(kit.languages).filter((code) => code !== language);
  return others.map((code) => {
    const attributes = { class: "tool name", lang: code, "data-language": code };
    return button(attributes, () => chooseLanguage(code).then(() => then()), kit.languages[code].name);
  });
}
