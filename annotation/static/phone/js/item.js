// The screen that asks one question about one item.

import { changeDraft, draftOf, isEnough, mayBeLeftOut, nextQuestion } from "./answers.js";
import { el, worded } from "./dom.js";
import { goOn, loadTheRest, openScreen } from "./flow.js";
import { askers, boot, visit } from "./registry.js";
import { show, tool } from "./screen.js";
import { phrase, spoken } from "./words.js";

// A phone that was put down is not someone thinking.
const LONGEST_LOOK = 3600000;

/** @param {string} text @param {string} [declared] @returns {Speech} */
export function inItsLanguage(text, declared) {
  const scripts = { bn: /[\u0980-\u09ff]/, hi: /[\u0904-\u0939]/, ar: /[\u0621-\u064a]/ };
  const found = Object.entries(scripts).find(([, letters]) => letters.test(text));
  return [text, declared || (found ? found[0] : boot.home)];
}

/** What came before an item, and what it translates. @param {Item} item */
export function itemSetting(item) {
  const aside = (/** @type {string} */ label, /** @type {string} */ text, /** @type {string | undefined} */ code) =>
    el(
      "p",
      { class: "aside" },
      el("b", {}, label),
      el("span", { dir: "auto", lang: inItsLanguage(text, code)[1] }, text),
    );
  return [
    item.context && aside(phrase("context"), item.context, item.source ? item.source_lang || "en" : item.lang),
    item.source && aside(phrase("source"), item.source, item.source_lang || "en"),
  ];
}

/** An item's own words, in their setting. @param {Item} item @param {...Content} words */
export function itemCard(item, ...words) {
  const length = [item.context, item.source, item.text].join("").length;
  const lang = inItsLanguage(item.text, item.lang)[1];
  return el(
    "div",
    { class: length > 110 ? "card long" : "card" },
    ...itemSetting(item),
    item.source && el("p", { class: "aside" }, el("b", {}, phrase("translation"))),
    el("p", { class: "item", "data-item": "", dir: "auto", lang }, ...words),
  );
}

/** @param {Person} person @param {Item} item */
export async function askAbout(person, item) {
  const draft = draftOf(person, item.id);
  const question = /** @type {Question} */ (nextQuestion(draft));
  if (!askers[question.type]) await loadTheRest();
  visit.item = item.id;
  visit.revision = item.revision;
  const began = performance.now();
  const step = async (/** @type {(draft: Draft) => string | void} */ change) => {
    await changeDraft(person.uid, draft, (current) => {
      current.ms += Math.min(performance.now() - began, LONGEST_LOOK);
      return change(current);
    });
    await goOn();
  };
  const answer = (/** @type {any} */ value) =>
    step((current) => {
      if (value !== undefined) current.values[question.name] = value;
      current.asked.push(question.name);
      current.clip = current.typed = undefined;
      if (!nextQuestion(current)) return isEnough(current) ? "answered" : "skipped";
    });
  const notUnderstood = () => (mayBeLeftOut(question) ? answer(undefined) : step(() => "unclear"));
  const skip = () => step((current) => (isEnough(current) ? "answered" : "skipped"));
  const drawn = askers[question.type]({ question, item, draft, answer });
  const undoing = tool("undo", () => openScreen("undo"));
  undoing.disabled = !person.last && !draft.asked.length;
  const words = drawn.card && item.texts ? [] : [inItsLanguage(item.text, item.lang)];
  show({
    name: "item",
    body: [drawn.card || itemCard(item, item.text), worded("h1", question.prompt), ...(drawn.body || [])],
    actions: drawn.actions,
    steady: question.type === "choice" || question.type === "scale",
    speech: [...(draft.asked.length ? [] : words), spoken(question.prompt), ...(drawn.speech || [])],
    tools: [
      undoing,
      tool("unclear", () => openScreen("help", question, notUnderstood)),
      tool("skip", skip),
      tool("stop", () => openScreen("stop")),
    ],
  });
}
