// What we would have said about a gold item: between two items, once, and only to whoever answered it.

import { el, picture, worded } from "../dom.js";
import { goOn, openScreen } from "../flow.js";
import { inItsLanguage, itemSetting } from "../item.js";
import { nextItem } from "../pack.js";
import { queueRecord } from "../records.js";
import { hooks } from "../registry.js";
import { show, tool, wideButton } from "../screen.js";
import { update } from "../store.js";
import { syncIn } from "../sync.js";
import { kit, language, phrase, phraseWording, say, spoken } from "../words.js";

// Each reply replaces the list, so what was redacted, or seen on another phone, goes.
hooks.reply.push(async (reply, fresh, tables, body) => {
  const person = reply.order && fresh.people[body.pack.person];
  if (!person || !(reply.feedback || person.feedback)) return;
  const seen = (await tables.all("outbox")).filter((one) => one.person === person.uid).map((one) => one.about);
  const theirs = fresh.current === person.uid && reply.feedback;
  person.feedback = theirs ? theirs.filter((/** @type {Told} */ one) => !seen.includes(one.item.id)) : undefined;
});

// No gold answer waits on a phone that is in other hands. The server sends it again.
hooks.turnEnds.push((person) => (person.feedback = undefined));

/** @param {string} uid @param {number} about */
async function sawFeedback(uid, about) {
  await update((fresh, tables) => {
    const person = fresh.people[uid];
    if (!person) return;
    queueRecord(fresh, tables, { kind: "feedback", person: uid, about });
    person.feedback = (person.feedback || []).filter((one) => one.item.id !== about);
    person.toldAt = person.done.length;
    if (person.last && person.last.item === about) person.last = null;
  });
  syncIn(2000);
  await goOn();
}

hooks.beforeItem.push((person) => {
  const [told] = person.feedback || [];
  // After a day with no signal there may be several, and they come one to an item.
  if (!told || person.draft || (person.toldAt === person.done.length && nextItem(person))) return false;
  const { item, value, words, same, explanation } = told;
  const { prompt, options } = kit.design.questions[0];
  const option = options.find((one) => one.value === value);
  const lead = phraseWording(same ? "same_view" : "our_view");
  const [text, why] = [inItsLanguage(item.text, item.lang), inItsLanguage(explanation)];
  /** @type {Speech} */
  const ours = option ? spoken(option.label) : [words, language];
  show({
    name: "feedback",
    body: [
      el(
        "div",
        { class: "card" },
        el("p", { class: "aside" }, el("b", {}, phrase("seen_before"))),
        ...itemSetting(item),
        el("p", { dir: "auto", lang: text[1] }, item.text),
      ),
      worded("p", prompt, "aside recalled"),
      el("h1", {}, option && option.picture && picture(option.picture, "drawing"), `${say(lead)} ${ours[0]}`),
      explanation && el("p", { class: "message", dir: "auto", lang: why[1] }, explanation),
    ],
    speech: [spoken(phraseWording("seen_before")), text, spoken(lead), ours, ...(explanation ? [why] : [])],
    actions: [wideButton("continue", "go", phrase("next"), () => sawFeedback(person.uid, item.id), "main")],
    tools: [tool("stop", () => openScreen("stop"))],
  });
  return true;
});
