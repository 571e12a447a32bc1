// The first visit. A phone's place in the session belongs to the browser that enrols, so that is chosen first.

import { fromHomeScreen, inApp, offerBrowser, onIphone } from "../../../annotation/static/phone/js/browser.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { show, wideButton } from "../../../annotation/static/phone/js/screen.js";
import { phrase } from "../../../annotation/static/phone/js/words.js";
import { day, tell } from "./day.js";

/** Safari erases a site that is unused for seven days. It spares one that is opened from the home screen. */
export function mayBeErased() {
  return onIphone() && !fromHomeScreen();
}

export function hasBetterPlace() {
  return !day().stays && !!day().ticket && (inApp() || mayBeErased());
}

/** @param {() => any} stay */
export function offerBetterPlace(stay) {
  if (inApp()) return offerBrowser(stay);
  // With no manifest, the home screen takes the address as it stands, ticket and all.
  document.head.append(el("meta", { name: "apple-mobile-web-app-capable", content: "yes" }));
  show({
    name: "home-screen",
    body: [el("h1", { class: "message" }, tell("add_to_home_screen"))],
    actions: [wideButton("continue", "tick", phrase("stay_here"), stay)],
  });
}
