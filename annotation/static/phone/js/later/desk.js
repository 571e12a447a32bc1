// At a desk: a wide layout, and a key for each answer. Any study has them, on a screen that is wide enough.

import { part } from "../dom.js";
import { fitScreen } from "../layout.js";
import { visit } from "../registry.js";
import { attempt, view } from "../screen.js";
import { digits } from "../words.js";

const atADesk = matchMedia("(min-width: 56rem) and (min-height: 30rem)");
// Consent and withdrawal take a click: a stray key must not give either.
const KEYED_SCREENS = /^(item|practice|explanation|story)$/;
// By their place on the keyboard, whatever script it types.
const TOOL_KEYS = { KeyU: "undo", KeyS: "skip" };
const DIGIT_ZEROS = [0x30, 0x660, 0x6f0, 0x966, 0x9e6];
// A little more than the time for which a new screen ignores taps.
const KEY_REST = 420;

let hasKeyboard = matchMedia("(hover: hover)").matches;
let typedDigits = "";
let focusedByMouse = false;
let lastStep = { at: -Infinity, about: "" };
/** Keys that wait for the next question's buttons. @type {{key: string, about: string}[]} */
const keysAhead = [];

/** @param {string} selector */
function everyOne(selector) {
  return /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(selector)));
}

function whatIsAsked() {
  return view && view.name === "item" ? String(visit.item) : view ? view.name : "";
}

/** Each key's button. Ten or more answers all take two digits, so that no key has to wait for another. */
function buttonsByKey() {
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  if (!atADesk.matches || !view || !KEYED_SCREENS.test(view.name)) return buttons;
  const answers = everyOne("main button[data-answer], main button.word");
  answers.forEach((node, place) => buttons.set(String(place + 1).padStart(String(answers.length).length, "0"), node));
  for (const node of everyOne("main .actions button.main")) buttons.set("Enter", node);
  for (const [key, action] of Object.entries(TOOL_KEYS)) {
    for (const node of everyOne(`#tools [data-action=${action}]`)) buttons.set(key, node);
  }
  return buttons;
}

/** Arranges the screen, and writes each key on its button. */
function drawDesk() {
  const { classList } = document.documentElement;
  const buttons = buttonsByKey();
  const box = buttons.size ? everyOne("main textarea")[0] : undefined;
  typedDigits = "";
  classList.toggle("desk", atADesk.matches);
  classList.toggle("desk-item", buttons.size > 0 && everyOne("[data-item]").length > 0);
  classList.toggle("desk-beside", buttons.size > 0 && everyOne(".actions .options").length > 0);
  for (const node of everyOne("[data-key]")) delete node.dataset.key;
  if (!hasKeyboard) return;
  buttons.forEach((node, key) => {
    node.dataset.key = key === "Enter" ? (box ? "Ctrl + Enter" : key) : key.replace("Key", "").replace(/\d+/, digits);
  });
  // After the screen has put the focus at its top.
  if (box) setTimeout(() => document.activeElement === box.parentElement && box.focus());
}

/** @param {KeyboardEvent} event */
function keyOf(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const command = event.ctrlKey || event.metaKey;
  if (event.isComposing || event.altKey) return "";
  if (target.matches("textarea, input, select")) return command && event.key === "Enter" ? "Enter" : "";
  // Enter belongs to a button that was reached by the keyboard.
  if (event.key === "Enter") return target.matches("button, a") && !focusedByMouse ? "" : "Enter";
  if (command) return "";
  const code = event.key.length === 1 ? event.key.charCodeAt(0) : 0;
  const zero = DIGIT_ZEROS.find((one) => one <= code && code <= one + 9);
  if (zero) return String(code - zero);
  return event.code in TOOL_KEYS ? event.code : /^Digit/.test(event.code) && !event.shiftKey ? event.code[5] : "";
}

/** @param {string} key */
function pressKey(key) {
  const buttons = buttonsByKey();
  const typed = /\d/.test(key) ? typedDigits + key : key;
  const node = buttons.get(typed);
  typedDigits = !node && Array.from(buttons.keys()).some((one) => one.startsWith(typed)) ? typed : "";
  if (!node) return;
  node.scrollIntoView({ block: "nearest" });
  node.click();
}

/** Whether a button would act now. A key that it ignored would send the next keys to the wrong question. */
async function buttonsAreReady() {
  let idle = false;
  await attempt(() => (idle = true));
  return idle && performance.now() > lastStep.at + KEY_REST;
}

/** Keys typed ahead answer the same item's next question, and never an item that has not been read. */
async function pressKeysAhead() {
  for (; keysAhead.length; keysAhead.shift()) {
    while (!(await buttonsAreReady())) await new Promise((resolve) => setTimeout(resolve, 20));
    if (keysAhead[0].about === whatIsAsked()) pressKey(keysAhead[0].key);
  }
}

addEventListener("keydown", (event) => {
  if (event.key === "Tab") focusedByMouse = false;
  const key = buttonsByKey().size ? keyOf(event) : "";
  if (!key) return;
  event.preventDefault();
  if (event.repeat) return;
  if (!hasKeyboard) {
    hasKeyboard = true;
    drawDesk();
  }
  const resting = keysAhead.length > 0 || performance.now() < lastStep.at + KEY_REST;
  if (keysAhead.push({ key, about: resting ? lastStep.about : whatIsAsked() }) === 1) pressKeysAhead();
});
addEventListener("mousedown", () => (focusedByMouse = true));
addEventListener(
  "click",
  (event) => {
    const moves = /** @type {Element} */ (event.target).closest("button:not(.word):not(.option[aria-pressed])");
    if (moves) lastStep = { at: performance.now(), about: whatIsAsked() };
  },
  true,
);

// A phone's screens are never watched.
const deskWatcher = new MutationObserver((changes) => {
  // A button that only relabels itself leaves half a number as it is.
  if (changes.some((change) => Array.from(change.addedNodes).some((node) => node instanceof Element))) drawDesk();
});
function watchDesk() {
  deskWatcher.disconnect();
  if (atADesk.matches)
    for (const id of ["main", "tools"]) deskWatcher.observe(part(id), { childList: true, subtree: true });
  drawDesk();
  requestAnimationFrame(fitScreen);
}
atADesk.addListener(watchDesk);
// A page that has the whole client runs this before its body is there.
if (atADesk.matches && document.readyState === "loading") document.addEventListener("DOMContentLoaded", watchDesk);
else if (atADesk.matches) setTimeout(watchDesk);
