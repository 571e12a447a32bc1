// Write a sentence or say it aloud; correct a given text.

import { changeDraft, mayBeLeftOut } from "../answers.js";
import { el, fill } from "../dom.js";
import { goOn, loadTheRest } from "../flow.js";
import { askConsent } from "../intro.js";
import { inItsLanguage } from "../item.js";
import { fitScreen } from "../layout.js";
import { currentPerson } from "../records.js";
import { askers, screens } from "../registry.js";
import { notice, wideButton } from "../screen.js";
import { kit, language, phrase, say } from "../words.js";

const LONGEST_TEXT = 5000;

/** A box whose words outlive a reload. @param {Asking} asking @param {string} initial @param {string} lang */
function writingBox({ question, draft }, initial, lang) {
  const uid = /** @type {Person} */ (currentPerson()).uid;
  const limit = String(LONGEST_TEXT + initial.length);
  // No suggestions: a shared keyboard would offer one person's words to the next.
  const plain = { autocomplete: "off", spellcheck: "false", dir: "auto", rows: "3" };
  const box = el("textarea", {
    ...plain,
    lang,
    maxlength: limit,
    "aria-label": say(question.prompt),
    placeholder: phrase("write_here"),
  });
  // What undo took back is there to be mended: a string, or a recording with its text.
  const was = (draft.was || {})[question.name];
  const before = was === undefined ? initial : typeof was === "string" ? was : was.text;
  box.value = draft.typed === undefined ? before : draft.typed;
  let timer = 0;
  const keep = () => {
    clearTimeout(timer);
    if (!box.isConnected) return;
    changeDraft(uid, draft, (current) => void (current.typed = box.value)).catch(() => notice(phrase("not_saved")));
  };
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(keep, 400);
  };
  // Before the tap that leaves this screen is acted on.
  box.onchange = keep;
  return box;
}

askers.text = (asking) => {
  const { question, draft, answer } = asking;
  const person = /** @type {Person} */ (currentPerson());
  const box = writingBox(asking, "", language);
  const clip = draft.clip;
  const finish = () => {
    const text = box.value.trim();
    if (document.querySelector(".live")) return notice(phrase("end_recording"));
    if (clip || text || mayBeLeftOut(question)) return answer(clip ? { clip, text } : text || undefined);
    notice(phrase("say_something"));
  };
  const keep = async (/** @type {Clip} */ made) => {
    await changeDraft(person.uid, draft, (current, fresh, tables) => {
      tables.put("clips", made.id, made);
      Object.assign(current, { clip: made.id, typed: box.value });
    });
    if (box.isConnected) await goOn();
  };
  const mayRecord = question.voice && kit.design.consent.record;
  const agreed = person.consent && person.consent.record;
  const ask = () => askConsent("record", goOn);
  const asksFirst = mayRecord && !agreed && wideButton("record", "microphone", phrase("say_it"), ask);
  const voice = el("div", { class: "row" }, asksFirst);
  // Nobody has agreed to be recorded by the first question, so the microphone comes with the rest of the client.
  const addMicrophone = () => fill(voice, [...screens.voiceButtons(clip, mayRecord && agreed && keep), asksFirst]);
  if (screens.voiceButtons) addMicrophone();
  else if (agreed || clip) loadTheRest().then(addMicrophone).then(fitScreen, console.warn);
  return { body: [box], actions: [voice, wideButton("done", "go", phrase("done"), finish, "main")] };
};

askers.correct = (asking) => {
  const { item, answer } = asking;
  const box = writingBox(asking, item.text, inItsLanguage(item.text, item.lang)[1]);
  // A text box turns every line end into \n; text that was not touched goes back as it came.
  const corrected = () => (box.value === item.text.replace(/\r\n?/g, "\n") ? item.text : box.value);
  const finish = () => (box.value.trim() ? answer(corrected()) : notice(phrase("say_something")));
  return { body: [box], actions: [wideButton("done", "go", phrase("done"), finish, "main")] };
};
