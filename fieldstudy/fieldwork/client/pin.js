// The PIN keeps participants out of the facilitator's screens. It encrypts nothing: it is a door, not a safe.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { goOn } from "../../../annotation/static/phone/js/flow.js";
import { screens } from "../../../annotation/static/phone/js/registry.js";
import { attempt, notice, show } from "../../../annotation/static/phone/js/screen.js";
import { randomHex, update } from "../../../annotation/static/phone/js/store.js";
import { day, latinDigits, sha512, tell } from "./day.js";
import { backTo, deskButton, deskTool, labelled, numberBox, sideBySide } from "./parts.js";

const FREE_TRIES = 5;
const WAIT_AFTER_MISS = 30000;
const LOCK_WHEN_IDLE = 5 * 60000;

// Never stored, so a reload locks.
let unlocked = false;
let idleTimer = 0;

screens.deskIsOpen = () => unlocked;

export function closeDesk() {
  unlocked = false;
}

screens.lock = () => {
  closeDesk();
  return goOn();
};

function restartIdleTimer() {
  clearTimeout(idleTimer);
  // The screen is left as it is, since a script may be being read from it; the next tap finds the desk locked.
  idleTimer = setTimeout(closeDesk, document.querySelector(".script") ? 6 * LOCK_WHEN_IDLE : LOCK_WHEN_IDLE);
}
for (const type of ["click", "input"]) document.addEventListener(type, restartIdleTimer, true);

/** @param {string} name @param {() => any} submit */
function pinBox(name, submit) {
  const box = numberBox(name);
  box.classList.add("pin");
  box.onkeydown = (event) => void (event.key === "Enter" && attempt(submit));
  return box;
}

export function choosePin() {
  const keep = async () => {
    const pin = latinDigits(first.value);
    if (!/^\d{4,8}$/.test(pin)) return notice(tell("pin_rule"));
    if (pin !== latinDigits(second.value)) return notice(tell("pins_differ"));
    const salt = randomHex(16);
    await update(
      (fresh) => (day(fresh).pin = day(fresh).pin || { salt, hash: sha512(salt + pin), misses: 0, missedAt: 0 }),
    );
    unlocked = true;
    await screens.ready();
  };
  const [first, second] = [pinBox("pin", keep), pinBox("again", keep)];
  const { place, slot } = day().plan;
  show({
    name: "choose-pin",
    body: [
      el("h1", { dir: "auto" }, place, " · ", tell("phone_number", slot)),
      labelled(tell("pin_rule"), first),
      labelled(tell("pin_again"), second),
      el("p", { class: "aside" }, tell("pin_is_no_safe")),
    ],
    actions: [deskButton("keep_pin", "tick", keep, "main")],
  });
}

screens.pin = () => {
  const tryPin = async () => {
    const problem = await update((fresh) => {
      const pin = /** @type {NonNullable<Day["pin"]>} */ (day(fresh).pin);
      if (pin.misses >= FREE_TRIES && Math.abs(Date.now() - pin.missedAt) < WAIT_AFTER_MISS) return "pin_wait";
      const right = sha512(pin.salt + latinDigits(box.value)) === pin.hash;
      Object.assign(pin, { misses: right ? 0 : pin.misses + 1, missedAt: Date.now() });
      return right ? "" : "pin_wrong";
    });
    box.value = "";
    if (problem) return notice(tell(problem));
    unlocked = true;
    await goOn();
  };
  const box = pinBox("pin", tryPin);
  show({
    name: "pin",
    body: [el("h1", {}, tell("facilitator")), labelled(tell("pin"), box)],
    actions: [sideBySide(backTo(goOn), deskButton("unlock", "go", tryPin, "main"))],
    // A bundle is sealed, so saving one gives nothing away, and a forgotten PIN strands no answers.
    tools: [deskTool("forgot", "phone", () => screens.saveBundle(true))],
  });
};
