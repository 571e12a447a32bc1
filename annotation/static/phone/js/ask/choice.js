// Questions with options: one choice, and a scale.

import { el, picture, worded } from "../dom.js";
import { askers } from "../registry.js";
import { stepButton } from "../screen.js";
import { spoken } from "../words.js";

/** @param {Question} question @param {Content[]} buttons */
export function optionGrid(question, buttons) {
  const pictured = question.options.some((option) => option.picture);
  const across = question.type === "scale" || pictured ? buttons.length : 1;
  return el("div", { class: `options ${question.type} across-${across}` }, ...buttons);
}

/** A step of a scale with no picture of its own is a bar of its height. @param {Question} question @param {Choice} option */
export function optionFace(question, option) {
  const bar = question.type === "scale" && el("span", { class: "bar" }, el("i", {}));
  const height = (question.options.indexOf(option) + 1) / question.options.length;
  if (bar) bar.style.setProperty("--height", height * 100 + "%");
  return [option.picture ? picture(option.picture, "drawing") : bar, worded("span", option.label)];
}

/** @param {Question} question @param {(value: string) => any} choose */
export function choiceButtons(question, choose) {
  const buttons = question.options.map((option) =>
    stepButton(
      { class: "option", "data-answer": option.value },
      () => choose(option.value),
      ...optionFace(question, option),
    ),
  );
  return optionGrid(question, buttons);
}

askers.choice = askers.scale = ({ question, draft, answer }) => ({
  actions: [choiceButtons(question, answer)],
  // The first question's options are the same for every item, and their pictures are soon learnt.
  speech: draft.asked.length ? question.options.map((option) => spoken(option.label)) : [],
});
