// Questions with options: one choice, a scale, and several choices.

import { el, picture, worded } from "../dom.js";
import { askers } from "../registry.js";
import { button, stepButton, wideButton } from "../screen.js";
import { phrase, spoken } from "../words.js";

/** @param {Question} question @param {Content[]} buttons */
function optionGrid(question, buttons) {
  const pictured = question.options.some((option) => option.picture);
  const across = question.type === "scale" || pictured ? buttons.length : 1;
  return el("div", { class: `options ${question.type} across-${across}` }, ...buttons);
}

/** A step of a scale with no picture of its own is a bar of its height. @param {Question} question @param {Choice} option */
function optionFace(question, option) {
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

/** Flips a button that stays pressed, and returns how it now stands. @param {HTMLElement} node */
export function toggle(node) {
  const pressed = node.getAttribute("aria-pressed") !== "true";
  node.setAttribute("aria-pressed", String(pressed));
  return pressed;
}

/** Ends a question with several taps, and says "none" until there is one. @param {Set<any>} chosen @param {() => any} finish */
export function doneButton(chosen, finish) {
  const node = wideButton("done", "go", phrase("none"), finish, "main");
  const label = /** @type {Node} */ (node.lastChild);
  const relabel = () => void (label.textContent = chosen.size ? phrase("done") : phrase("none"));
  return { node, relabel };
}

askers.choice = askers.scale = ({ question, draft, answer }) => ({
  actions: [choiceButtons(question, answer)],
  // The first question's options are the same for every item, and their pictures are soon learnt.
  speech: draft.asked.length ? question.options.map((option) => spoken(option.label)) : [],
});

askers.multi = ({ question, answer }) => {
  const chosen = new Set();
  const done = doneButton(chosen, () => answer(Array.from(chosen)));
  const buttons = question.options.map((option) => {
    const flip = () => {
      chosen[toggle(node) ? "add" : "delete"](option.value);
      done.relabel();
    };
    const attributes = { class: "option", "data-answer": option.value, "aria-pressed": "false" };
    const node = button(attributes, flip, ...optionFace(question, option));
    return node;
  });
  return {
    actions: [optionGrid(question, buttons), done.node],
    speech: question.options.map((option) => spoken(option.label)),
  };
};
