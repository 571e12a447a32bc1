// The pieces that the facilitator's screens are made of.

import { el, picture } from "../../../annotation/static/phone/js/dom.js";
import { openScreen } from "../../../annotation/static/phone/js/flow.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { show, stepButton, wideButton } from "../../../annotation/static/phone/js/screen.js";
import { phrase } from "../../../annotation/static/phone/js/words.js";
import { tell } from "./day.js";

const DESK_TABS = { run: "story", people: "turn", notes: "more", save: "phone", lock: "stop" };

/** @param {string} name Its action and phrase. @param {string} icon @param {() => any} run @param {string} [style] */
export function deskButton(name, icon, run, style) {
  return wideButton(name.replace(/_/g, "-"), icon, tell(name), run, style);
}

/** @param {string} name @param {string} icon @param {() => any} run @param {boolean} [current] */
export function deskTool(name, icon, run, current) {
  const attributes = {
    class: "tool",
    "data-action": name.replace(/_/g, "-"),
    "aria-current": current ? "page" : undefined,
  };
  return stepButton(attributes, run, picture(icon), el("span", {}, tell(name)));
}

/** @param {() => any} run */
export function backTo(run) {
  return wideButton("back", "undo", phrase("back"), run);
}

/** For a screen whose buttons are its answers. @param {() => any} run */
export function backTool(run) {
  return stepButton({ class: "tool", "data-action": "back" }, run, picture("undo"), el("span", {}, phrase("back")));
}

/** @param {...Content} buttons */
export function sideBySide(...buttons) {
  return el("div", { class: "row" }, ...buttons);
}

/** A screen behind the PIN. @param {string} name @param {string} title @param {Content[]} body @param {Content[]} [actions] */
export function showDesk(name, title, body, actions) {
  const tools = Object.entries(DESK_TABS).map(([tab, icon]) =>
    deskTool(tab, icon, () => openScreen(tab), tab === name),
  );
  const page = el("div", { class: "desk" }, el("h1", {}, title), ...body);
  if (screens.deskIsOpen()) show({ name, body: [page], actions, tools });
  else screens.lock();
}

/** @param {string} label @param {Node} input */
export function labelled(label, input) {
  return el("label", { class: "labelled" }, el("span", {}, label), input);
}

/** @param {string} name @param {[string, string][]} options Each value and its label. @param {string} [chosen] */
export function dropDown(name, options, chosen) {
  const choices = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen ? "" : undefined }, label),
  );
  return el("select", { class: "field", name }, ...choices);
}

/** @param {string} name */
export function numberBox(name) {
  return el("input", { class: "field", name, type: "tel", maxlength: "8", autocomplete: "off" });
}
