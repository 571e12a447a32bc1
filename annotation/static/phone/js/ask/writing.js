// Write a sentence or say it aloud; correct a given text.

import { changeDraft, mayBeLeftOut } from "../answers.js";
import { el } from "../dom.js";
import { goOn } from "../flow.js";
import { askConsent } from "../intro.js";
import { inItsLanguage } from "../item.js";
import { microphoneButton, playButton } from "../microphone.js";
import { currentPerson } from "../records.js";
import { askers } from "../registry.js";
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
  const keep = () => box.isConnected && changeDraft(uid, draft, (current) => void (current.typed = box.value));
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => Promise.resolve(keep()).catch(() => notice(phrase("not_saved"))), 400);
  };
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
  const label = clip ? phrase("redo") : phrase("say_it");
  const mayRecord = question.voice && kit.design.consent.record;
  const microphone =
    person.consent && person.consent.record
      ? microphoneButton(person.uid, label, keep)
      : wideButton("record", "microphone", label, () => askConsent("record", goOn));
  return {
    body: [box],
    actions: [
      el("div", { class: "row" }, clip && playButton(clip), mayRecord && microphone),
      wideButton("done", "go", phrase("done"), finish, "main"),
    ],
  };
};

askers.correct = (asking) => {
  const { item, answer } = asking;
  const box = writingBox(asking, item.text, inItsLanguage(item.text, item.lang)[1]);
  // A text box turns every line end into \n; text that was not touched goes back as it came.
  const corrected = () => (box.value === item.text.replace(/\r\n?/g, "\n") ? item.text : box.value);
  const finish = () => (box.value.trim() ? answer(corrected()) : notice(phrase("say_something")));
  return { body: [box], actions: [wideButton("done", "go", phrase("done"), finish, "main")] };
};
