// The way in: welcome, each consent by itself, the story, and practice.

import { choiceButtons } from "./ask/choice.js";
import { inApp, offerBrowser } from "./browser.js";
import { el, picture, worded } from "./dom.js";
import { goOn, openScreen } from "./flow.js";
import { languageButtons } from "./language.js";
import { addPerson, currentPerson, giveConsent } from "./records.js";
import { boot, hooks, screens, visit } from "./registry.js";
import { show, showMessage, showWaiting, tool, wideButton } from "./screen.js";
import { state, update } from "./store.js";
import { sync } from "./sync.js";
import { kit, language, phrase, phraseWording, say, spoken } from "./words.js";

let staysInApp = false;

/** What is given in an app's browser stays there, so the offer comes before the first consent, and only then. */
function beforeConsent() {
  if (!inApp() || staysInApp || state.enrolled) return screens.consent();
  offerBrowser(() => {
    staysInApp = true;
    screens.consent();
  });
}

screens.welcome = () => {
  const { welcome, warning } = kit.design;
  const back = Object.keys(state.people).length > 0 && wideButton("back", "undo", phrase("back"), goOn);
  // Nobody is asked to agree to work that cannot begin.
  if (!state.joined && boot.closed) return showWaiting("closed");
  if (state.status !== "open") return openScreen("notNow", back);
  showMessage("welcome", "courtyard", welcome, {
    body: [warning && worded("p", warning, "warning")],
    speech: warning && [spoken(warning)],
    actions: [el("div", { class: "row" }, back, wideButton("continue", "go", phrase("start"), beforeConsent, "main"))],
    tools: languageButtons(screens.welcome),
  });
};

/** @param {Wording} [also] What this person must know besides. */
screens.consent = (also) => {
  const version = kit.version;
  const agree = async () => {
    await update((fresh, tables) => {
      let person = currentPerson(fresh);
      if (!person) {
        person = addPerson(fresh, tables, { language });
        for (const hook of hooks.newcomer) hook(person, fresh);
        fresh.current = person.uid;
      }
      giveConsent(fresh, tables, person, { version, take_part: true });
    });
    sync();
    await goOn();
  };
  const decline = () =>
    showMessage("declined", "courtyard", phraseWording("declined"), {
      actions: [
        currentPerson() && wideButton("withdraw", "erase", phrase("erase"), () => openScreen("withdraw"), "grave"),
        wideButton("back", "undo", phrase("back"), goOn),
      ],
      tools: [currentPerson() && tool("stop", () => openScreen("stop"))],
    });
  showMessage("consent", "people", kit.design.consent.take_part, {
    body: [also && worded("p", also, "warning")],
    speech: also && [spoken(also)],
    actions: [
      el(
        "div",
        { class: "row" },
        wideButton("continue", "tick", phrase("agree"), agree, "main"),
        wideButton("decline", "cross", phrase("no"), decline),
      ),
    ],
  });
};

/** Moving on is a "no": nothing is given without a tap that means only that. @param {"record" | "publish"} name @param {() => any} then */
export function askConsent(name, then) {
  const reply = (/** @type {boolean} */ given) => async () => {
    await update((fresh, tables) => {
      const person = currentPerson(fresh);
      if (!person || !person.consent) return;
      const { take_part, version: agreedTo } = person.consent;
      // This is no agreement to new terms.
      const version = agreedTo < kit.consent_since ? agreedTo : kit.version;
      giveConsent(fresh, tables, person, { version, take_part, [name]: given });
    });
    if (visit.settled) sync();
    await then();
  };
  showMessage("consent-" + name, name === "record" ? "speak" : "people", kit.design.consent[name] || {}, {
    actions: [
      el(
        "div",
        { class: "row" },
        wideButton("allow", "tick", phrase("yes"), reply(true)),
        wideButton("continue", "cross", phrase("no"), reply(false)),
      ),
    ],
  });
}

/** @param {number} step @param {number} count */
function dots(step, count) {
  const marks = Array.from({ length: count }, (_, index) => el("i", { class: index <= step ? "on" : "" }));
  return el("div", { class: "dots", "aria-hidden": "true" }, ...marks);
}

/**
 * One screen of the story, or of the practice after it.
 * @param {number} step @param {(next: number) => any} [again] Draws the next, for someone who only looks once more.
 */
export function teach(step, again) {
  const { story, practice, questions } = kit.design;
  const moveTo = (/** @type {number} */ next) => async () => {
    if (again) return again(next);
    await update((fresh) => Object.assign(currentPerson(fresh) || {}, { taught: next }));
    await goOn();
  };
  const count = story.length + practice.length;
  const progress = dots(step, count);
  const onward = wideButton("continue", "go", phrase("next"), moveTo(step + 1 < count ? step + 1 : Infinity), "main");
  const tools = [step > 0 && tool("undo", moveTo(step - 1)), tool("stop", () => openScreen("stop"))];
  if (step < story.length) {
    return showMessage("story", story[step].picture, story[step].text, { actions: [progress, onward], tools });
  }
  const { text, answer, explanation } = practice[step - story.length];
  const { prompt, options } = questions[0];
  const example = worded("p", text, "item");
  example.dataset.item = "";
  const card = el("div", { class: "card" }, el("p", { class: "aside" }, phrase("practice")), example);
  const usual = /** @type {Choice} */ (options.find((option) => option.value === answer));
  // Nobody is marked wrong: the same explanation follows every answer.
  const explain = async (/** @type {string} */ given) => {
    if (!again) for (const hook of hooks.practice) await hook(step - story.length, given);
    const lead = phraseWording(given === answer ? "same_view" : "our_view");
    show({
      name: "explanation",
      body: [
        worded("p", text, "card"),
        el(
          "h1",
          { class: "verdict" },
          usual.picture && picture(usual.picture, "drawing"),
          `${say(lead)} ${say(usual.label)}`,
        ),
        worded("p", explanation, "message"),
      ],
      speech: [spoken(lead), spoken(usual.label), spoken(explanation)],
      actions: [progress, onward],
      tools,
    });
  };
  show({
    name: "practice",
    body: [card, worded("h1", prompt)],
    speech: [spoken(text), spoken(prompt)],
    actions: [choiceButtons(questions[0], explain)],
    tools,
  });
}
