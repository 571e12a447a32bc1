// Browsers that lack something: those inside a chat app, and an iPhone's.

import { el, picture } from "./dom.js";
import { showMessage, wideButton } from "./screen.js";
import { language, phrase, phraseWording } from "./words.js";

const AGENT = navigator.userAgent;

/** An iPad calls itself a Mac. */
export function onIphone() {
  return /iPhone|iPad|iPod/.test(AGENT) || (/Macintosh/.test(AGENT) && navigator.maxTouchPoints > 1);
}

/** Opened from an iPhone's home screen, where it has storage of its own. */
export function fromHomeScreen() {
  return !!(/** @type {any} */ (navigator).standalone);
}

/** Such a browser has no speech, may refuse the microphone without a word, and saves no file. */
export function inApp() {
  const named = /; wv\)|FBA[NV]|Instagram|WhatsApp|WA4A|WAiOS|MicroMessenger/.test(AGENT);
  return named || (onIphone() && !/Safari/.test(AGENT) && !fromHomeScreen());
}

/** Offers this address, with its ticket, to the phone's real browser. @param {() => any} stay */
export function offerBrowser(stay) {
  const { protocol, host, pathname, hash } = location;
  const rest = `//${host}${pathname}?lang=${language}${hash}`;
  // Android reads an intent from the last #, so the one before the ticket stays in the address.
  const intent = `intent:${rest}#Intent;scheme=${protocol.slice(0, -1)};package=com.android.chrome;end`;
  const [name, href] = onIphone() ? ["Safari", "x-safari-" + protocol + rest] : ["Chrome", intent];
  const label = phrase("open_in").replace("{browser}", name);
  showMessage("in-app", "courtyard", phraseWording("in_app"), {
    actions: [
      el("a", { class: "wide main", href, "data-action": "open-browser" }, picture("go"), label),
      wideButton("continue", "tick", phrase("stay_here"), stay),
    ],
  });
}
