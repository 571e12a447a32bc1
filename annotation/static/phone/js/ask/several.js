// A question of several choices, and the buttons of any that takes several taps.

import { askers } from "../registry.js";
import { button, wideButton } from "../screen.js";
import { phrase, spoken } from "../words.js";
import { optionFace, optionGrid } from "./choice.js";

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
