// Tap the words that carry the bias.

import { itemCard } from "../item.js";
import { askers } from "../registry.js";
import { button } from "../screen.js";
import { doneButton, toggle } from "./choice.js";

// Chinese has no spaces, so each character is a word. A vowel sign or a joiner belongs to its word, or its emoji.
const TAPPABLE =
  /(\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}]|\u200c|\u200d)+|\p{So}(?:[\p{M}\p{Sk}]|\u200d\p{So})*)/u;

/** Words side by side are one span. @param {string[]} letters @param {[number, number][]} words */
function spansOf(letters, words) {
  /** @type {[number, number][]} */
  const joined = [];
  for (const [start, end] of words.sort((one, other) => one[0] - other[0])) {
    const before = joined[joined.length - 1];
    if (before && !letters.slice(before[1], start).join("").trim()) before[1] = end;
    else joined.push([start, end]);
  }
  return joined.map(([start, end]) => ({ start, end, text: letters.slice(start, end).join("") }));
}

askers.spans = ({ item, answer }) => {
  /** @type {Set<[number, number]>} */
  const chosen = new Set();
  // Offsets count code points, as the server does, and not JavaScript's halves of them.
  const done = doneButton(chosen, () => answer(spansOf(Array.from(item.text), Array.from(chosen))));
  let offset = 0;
  const pieces = item.text.split(TAPPABLE).map((piece, index) => {
    /** @type {[number, number]} */
    const place = [offset, (offset += Array.from(piece).length)];
    if (index % 2 === 0) return piece;
    const flip = () => {
      chosen[toggle(node) ? "add" : "delete"](place);
      done.relabel();
    };
    const node = button({ class: "word", "aria-pressed": "false" }, flip, piece);
    return node;
  });
  return { card: itemCard(item, ...pieces), actions: [done.node] };
};
