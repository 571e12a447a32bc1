// Tap the words that carry the bias.

import { itemCard } from "../item.js";
import { askers } from "../registry.js";
import { button } from "../screen.js";
import { doneButton, toggle } from "./several.js";

// A button never splits what is drawn as one sign. Chinese has no spaces, so each of its characters is a word.
// Emoji are also found by their block, since an old phone's tables lack the newer ones.
const SYMBOL = "[\\p{So}\\u{1f000}-\\u{1faff}]";
const JOINED = "[\\p{M}\\u200c\\u200d\\u{1f3fb}-\\u{1f3ff}\\u{e0020}-\\u{e007f}]";
const SIGNS = [
  `[\\u{1f1e6}-\\u{1f1ff}]{2}${JOINED}*`, // A flag.
  `\\p{Script=Han}${JOINED}*`,
  `[\\p{L}\\p{N}](?:(?!\\p{Script=Han})[\\p{L}\\p{N}\\u00ad]|${JOINED})*`,
  `(?:${SYMBOL}|\\S(?=\\ufe0f))(?:\\u200d(?:${SYMBOL}|\\p{Sm})|${JOINED})*`,
];
const TAPPABLE = new RegExp(`(${SIGNS.join("|")})`, "u");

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
