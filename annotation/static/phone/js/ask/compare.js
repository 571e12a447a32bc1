// Questions about several texts at once: a choice between two, and best-worst among four.

import { el } from "../dom.js";
import { inItsLanguage, itemSetting } from "../item.js";
import { askers } from "../registry.js";
import { stepButton } from "../screen.js";
import { speak } from "../speech.js";
import { state } from "../store.js";
import { digits, phrase, phraseWording, spoken } from "../words.js";

/** @param {Item} item @param {(index: number, node: HTMLElement) => any} choose */
function textButtons(item, choose) {
  const speech = (item.texts || []).map((text) => inItsLanguage(text, item.lang));
  const buttons = speech.map(([text, lang], index) => {
    const face = [el("b", {}, digits(index + 1)), el("span", { lang, dir: "auto" }, text)];
    const node = stepButton({ class: "text", "data-answer": String(index) }, () => choose(index, node), ...face);
    return node;
  });
  return { list: el("div", { class: "texts", "data-item": "" }, ...buttons), speech };
}

/** @param {Item} item */
function sharedSource(item) {
  return el("div", { class: (item.context || item.source) && "card long" }, ...itemSetting(item));
}

askers.pair = ({ item, answer }) => {
  const { list, speech } = textButtons(item, answer);
  return { card: sharedSource(item), body: [list], actions: [], speech };
};

askers.best_worst = ({ item, answer }) => {
  let best = -1;
  const step = el("p", { class: "step", "aria-live": "polite" }, phrase("most"));
  const { list, speech } = textButtons(item, (index, node) => {
    if (best >= 0 && index !== best) return answer({ best, worst: index });
    best = best < 0 ? index : -1;
    node.setAttribute("aria-pressed", String(best >= 0));
    const next = phraseWording(best < 0 ? "most" : "least");
    step.textContent = spoken(next)[0];
    step.classList.toggle("second", best >= 0);
    if (!state.muted) speak([spoken(next)], false);
  });
  return {
    card: sharedSource(item),
    body: [list],
    actions: [step],
    speech: [...speech, spoken(phraseWording("most"))],
  };
};
