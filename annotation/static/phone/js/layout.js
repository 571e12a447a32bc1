// Fits a screen to the phone, whatever a study has put on it. The style sheet has each arrangement; this picks one.

import { part } from "./dom.js";

// In pixels: the narrowest target, the tallest label in a column, and the least room for the sentence.
const NARROWEST = 34;
const TALLEST = 72;
const LEAST_ROOM = 130;

/** Whether a word would have to be broken, or a label or its button is squeezed thin. @param {Element} option */
function isCramped(option) {
  const label = /** @type {Element} */ (option.lastElementChild);
  const thin = option.clientWidth < NARROWEST || (option.clientWidth < 160 && label.clientHeight > TALLEST);
  return thin || label.scrollWidth > label.clientWidth + 1;
}

/** Lists the options if they do not fit side by side, and scrolls the whole screen if they crowd out the sentence. */
export function fitScreen() {
  const main = part("main");
  const body = /** @type {HTMLElement | null} */ (document.querySelector(".body"));
  if (!body) return;
  const { scrollTop, classList } = main;
  classList.remove("listed", "crowded", "more");
  classList.toggle("listed", Array.from(main.querySelectorAll(".actions .option")).some(isCramped));
  const prompt = main.querySelector("[data-screen=item] h1");
  const room = body.clientHeight - (prompt ? prompt.clientHeight : 0);
  const crowded = classList.toggle("crowded", body.scrollHeight > body.clientHeight + 1 && room < LEAST_ROOM);
  main.scrollTop = scrollTop;
  const scroller = crowded ? main : body;
  const pointDown = () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
    body.classList.toggle("more", !crowded && below > 12);
    classList.toggle("more", crowded && below > 12);
  };
  main.onscroll = body.onscroll = pointDown;
  pointDown();
}

// As when the keyboard opens, or the phone is turned.
addEventListener("resize", fitScreen);
