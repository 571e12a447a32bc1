// The frame around every screen: what is stored where, the tools at hand, and taps that count once.

import { el, fill, part, picture, refill, worded } from "./dom.js";
import { loadTheRest, openScreen } from "./flow.js";
import { fitScreen } from "./layout.js";
import { troubleOf } from "./network.js";
import { currentPerson } from "./records.js";
import { boot, visit } from "./registry.js";
import { speak } from "./speech.js";
import { state } from "./store.js";
import { whereabouts } from "./whereabouts.js";
import { digits, phrase, phraseWording, spoken } from "./words.js";

const DOUBLE_TAP = 400;
let lastTap = -Infinity;
let busy = false;
/** @type {View | undefined} */
export let view;
let drawnAt = "";
// Asking the page instead would make it lay itself out.
let scrolled = false;
addEventListener("scroll", () => (scrolled = true), true);

function place() {
  const person = currentPerson();
  return person ? [person.uid, person.done.length, person.draft ? person.draft.asked.length : 0].join() : "";
}

/** Whether the stored state is past what the screen shows. */
export function hasMovedOn() {
  return drawnAt !== place();
}

/** @param {string} text */
export function notice(text) {
  const line = part("notice");
  if (line.textContent === text) return;
  line.textContent = text;
  requestAnimationFrame(fitScreen);
}

/** Runs what a tap asks for, one at a time, and says so at once if it failed. @param {() => any} action */
export async function attempt(action) {
  if (busy) return;
  busy = true;
  try {
    await action();
  } catch (error) {
    notice(phrase(troubleOf(error)));
    console.warn(error);
  }
  busy = false;
}

/** A button that may be tapped in quick succession, though not by the tap that brought its screen. @param {Values} attributes @param {() => any} action @param {...Content} children */
export function button(attributes, action, ...children) {
  const node = el("button", { type: "button", ...attributes }, ...children);
  node.onclick = (event) => event.timeStamp - lastTap >= DOUBLE_TAP && attempt(action);
  return node;
}

/** A button that moves on, and so ignores the second half of a double tap. @type {typeof button} */
export function stepButton(attributes, action, ...children) {
  const node = el("button", { type: "button", ...attributes }, ...children);
  node.onclick = (event) => {
    if (busy || event.timeStamp - lastTap < DOUBLE_TAP) return;
    lastTap = event.timeStamp;
    attempt(action);
  };
  return node;
}

/** @param {string} action @param {string} icon @param {string} label @param {() => any} run @param {string} [style] */
export function wideButton(action, icon, label, run, style = "") {
  return stepButton({ class: "wide " + style, "data-action": action }, run, picture(icon), el("span", {}, label));
}

/** @param {string} name Its action, icon and phrase. @param {() => any} run @param {typeof button} [make] */
export function tool(name, run, make = stepButton) {
  return make({ class: "tool", "data-action": name }, run, picture(name), el("span", {}, phrase(name)));
}

/** A number on a colour, by which a person finds their place again on a shared phone. @param {Person} person */
export function badge(person) {
  return el("span", { class: "badge tint-" + (person.number % 6) }, digits(person.number));
}

export function drawStatus() {
  const { waiting, arrived, clips, sent } = whereabouts();
  const lines = boot.preview
    ? [phrase("preview")]
    : [
        !sent && phrase(waiting ? "on_phone" : clips ? "clips_on_phone" : "changes_on_phone", waiting || clips),
        // Without HTTPS, a closed page may not open again until there is signal.
        visit.cutOff && !window.isSecureContext ? phrase("keep_open") : arrived > 0 && phrase("arrived", arrived),
      ];
  const status = part("status");
  status.className = sent || boot.preview ? "" : "waiting";
  const texts = lines.some(Boolean) ? lines : [phrase(visit.trouble === "needs_signal" ? "no_signal" : "app")];
  refill(
    status,
    texts.map((line) => line && el("span", {}, line)),
  );
}

/** @param {View} next */
export function show(next) {
  const speech = next.speech || [];
  const betweenItems = view && view.name === "item" && next.name === "item";
  const repeated = view && view.idle && view.name === next.name;
  view = next;
  drawnAt = place();
  notice("");
  drawStatus();
  const person = currentPerson();
  // From one item to the next only the text changes, and laying out the pictures again would be most of a tap.
  const steady = betweenItems && next.steady;
  const put = steady ? refill : fill;
  put(part("turn"), person ? [badge(person), tool("turn", () => openScreen("turn"))] : []);
  const hear = speech.length > 0 && tool("hear", () => void speak(speech, true), button);
  const main = part("main");
  if (!steady) fill(main, [el("div", { class: "body", tabindex: "0" }), el("div", { class: "actions" })]);
  else if (scrolled) main.children[0].replaceWith(main.children[0].cloneNode());
  if (scrolled) main.scrollTop = 0;
  scrolled = false;
  const body = /** @type {HTMLElement} */ (main.children[0]);
  put(body, next.body);
  put(main.children[1], next.actions || []);
  main.dataset.screen = next.name;
  put(part("tools"), [hear, ...(next.tools || [])]);
  // Both need the page laid out, which is left to the browser's own time. A screen reader starts again from the top.
  requestAnimationFrame(fitScreen);
  setTimeout(() => body.focus({ preventScroll: true }));
  // A study's own pictures are too heavy for the page, and come when one is first shown.
  if (main.querySelector("[data-picture^=own_]:empty")) loadTheRest().catch(() => {});
  const wait = lastTap + DOUBLE_TAP - performance.now();
  if (wait > 0 && !betweenItems) restFor(wait);
  if (repeated) return;
  speak(state.muted ? [] : speech, false);
}

/** Tells assistive tools that a new screen's buttons are not ready yet. @param {number} wait */
function restFor(wait) {
  document.querySelectorAll("button").forEach((node) => {
    node.setAttribute("aria-disabled", "true");
    setTimeout(() => node.removeAttribute("aria-disabled"), wait + 1);
  });
}

/** A picture and a few words. @param {string} name @param {string} drawing @param {Wording} wording @param {Partial<View>} [rest] */
export function showMessage(name, drawing, wording, rest = {}) {
  const body = [picture(drawing, "scene"), worded("h1", wording, "message"), ...(rest.body || [])];
  show({ name, ...rest, body, speech: [spoken(wording), ...(rest.speech || [])] });
}

/** A screen that waits for news. @param {string} name Also its phrase. */
export function showWaiting(name) {
  const person = currentPerson();
  const tools = person && [
    person.last && tool("undo", () => openScreen("undo")),
    tool("stop", () => openScreen("stop")),
  ];
  showMessage(name, "courtyard", phraseWording(name), { idle: true, tools });
}
