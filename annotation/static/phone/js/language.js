// Choosing a language, and keeping to it: each person has theirs, and the phone has the last one chosen.

import { openScreen } from "./flow.js";
import { button } from "./screen.js";
import { state } from "./store.js";
import { fetchKit, kit, language, useLanguage } from "./words.js";

/** @param {Person} [person] Whoever has the turn. */
export async function resumeLanguage(person) {
  const latest = Object.values(state.people).pop();
  const code = person ? person.language : state.language || (latest ? latest.language : language);
  // The page holds one language, and the whole kit the rest.
  if (code !== language && kit.languages[code]) await fetchKit().catch(() => {});
  useLanguage(code);
}

/** A button for each of the study's other languages. @param {() => any} then */
export function languageButtons(then) {
  const others = Object.keys(kit.languages).filter((code) => code !== language);
  return others.map((code) => {
    const attributes = { class: "tool name", lang: code, "data-language": code };
    return button(attributes, () => openScreen("language", code, then), kit.languages[code].name);
  });
}
