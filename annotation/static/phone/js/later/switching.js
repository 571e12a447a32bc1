// Switching to another language, which takes the whole kit.

import { currentPerson, queueRecord } from "../records.js";
import { screens } from "../registry.js";
import { update } from "../store.js";
import { useLanguage } from "../words.js";

/** @param {string} code @param {() => any} then */
screens.language = async (code, then) => {
  await update((fresh, tables) => {
    const person = currentPerson(fresh);
    fresh.language = code;
    if (!person) return;
    person.language = code;
    // So that their personal code brings it to another phone.
    queueRecord(fresh, tables, { kind: "person", person: person.uid, language: code });
  });
  useLanguage(code);
  await then();
};
