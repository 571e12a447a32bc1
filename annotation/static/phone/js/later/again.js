// The story, the practice and the guidelines, opened again. Nothing here is stored, so nobody loses their place.

import { el, worded } from "../dom.js";
import { goOn } from "../flow.js";
import { teach } from "../intro.js";
import { screens } from "../registry.js";
import { show, wideButton } from "../screen.js";
import { kit, phrase, spoken } from "../words.js";
import { backButton, menuParts } from "./menus.js";

/** @param {number} first @param {number} end The step after the last. */
function teachAgain(first, end) {
  const goTo = (/** @type {number} */ step) => (step < end ? teach(step, goTo) : goOn());
  return goTo(first);
}

/** Someone who is at the practice goes on with it, and does not look ahead at its answers. @param {Person} person */
function stepsOpenTo(person) {
  const { story, practice } = kit.design;
  const all = story.length + practice.length;
  return person.taught < all ? story.length : all;
}

screens.story = (/** @type {Person} */ person) => teachAgain(0, stepsOpenTo(person));

function questionsWithHelp() {
  return kit.design.questions.flatMap(({ prompt, help }) => (help ? [{ prompt, help }] : []));
}

screens.guidelines = () => {
  const { guidelines } = kit;
  const helped = questionsWithHelp();
  const wordings = [...(guidelines ? [guidelines] : []), ...helped.flatMap(({ prompt, help }) => [prompt, help])];
  show({
    name: "guidelines",
    body: [
      el("h1", {}, phrase("guidelines")),
      guidelines && worded("p", guidelines, "card reading"),
      ...helped.map(({ prompt, help }) =>
        el("div", { class: "card reading" }, worded("p", prompt, "asked"), worded("p", help)),
      ),
    ],
    actions: [backButton()],
    speech: wordings.map(spoken),
  });
};

menuParts.more.push(
  () =>
    kit.design.story.length > 0 &&
    wideButton("story", "story", phrase("story"), () => teachAgain(0, kit.design.story.length)),
  (person) => {
    const [first, end] = [kit.design.story.length, stepsOpenTo(person)];
    return first < end && wideButton("practice", "tick", phrase("practise_again"), () => teachAgain(first, end));
  },
  () =>
    (!!kit.guidelines || questionsWithHelp().length > 0) &&
    wideButton("guidelines", "unclear", phrase("guidelines"), screens.guidelines),
);
