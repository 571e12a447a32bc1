// What a participant does besides annotating: the questions before and after the skit, and their own examples.

import { draftOf, releaseClip } from "../../../annotation/static/phone/js/answers.js";
import { choiceButtons } from "../../../annotation/static/phone/js/ask/choice.js";
import { el, worded } from "../../../annotation/static/phone/js/dom.js";
import { goOn } from "../../../annotation/static/phone/js/flow.js";
import { queueRecord } from "../../../annotation/static/phone/js/records.js";
import { askers, boot, screens } from "../../../annotation/static/phone/js/registry.js";
import { show, showMessage, tool } from "../../../annotation/static/phone/js/screen.js";
import { update } from "../../../annotation/static/phone/js/store.js";
import { spoken } from "../../../annotation/static/phone/js/words.js";
import { day, seat } from "./day.js";
import { deskButton, deskTool, sideBySide } from "./parts.js";

/**
 * Changes the person whose screen this was, if it is still their turn.
 * @param {Person} shown @param {(person: Person, fresh: State, tables: Tables) => any} change
 */
async function duringTurn(shown, change) {
  await update((fresh, tables) => fresh.current === shown.uid && change(fresh.people[shown.uid], fresh, tables));
}

/** @param {Person} person @param {string} when "before" or "after". */
export function askUnderstanding(person, when) {
  const { edition, prompt, options, statements } = day().plan.understanding;
  const place = (seat(person).answering[when] || []).length;
  const goTo = (/** @type {(given: string[]) => string[]} */ change) =>
    duringTurn(person, (stored, fresh, tables) => {
      const { answering, finished } = seat(stored);
      if (finished[when] || (answering[when] || []).length !== place) return;
      const given = (answering[when] = change(answering[when] || []));
      if (given.length < statements.length) return;
      const values = Object.fromEntries(statements.map(({ name }, index) => [name, given[index]]));
      queueRecord(fresh, tables, { kind: "understanding", person: stored.uid, when, edition, values });
      finished[when] = true;
      delete answering[when];
    }).then(goOn);
  const { text } = statements[place];
  const statement = worded("p", text, "item");
  statement.dataset.statement = statements[place].name;
  const question = { name: when, type: "choice", prompt, options, optional: false, voice: false };
  const undoing = tool("undo", () => goTo((given) => given.slice(0, -1)));
  undoing.disabled = !place;
  show({
    name: "understanding",
    body: [el("div", { class: "card" }, statement), worded("h1", prompt)],
    actions: [choiceButtons(question, (value) => goTo((given) => [...given, value]))],
    speech: [spoken(text), spoken(prompt)],
    tools: [undoing, tool("stop", screens.stop)],
  });
}

/** @param {State} fresh @param {Tables} tables @param {Person} person @param {any} value Words, or a clip with words. */
export async function keepExample(fresh, tables, person, value) {
  const { text, clip } = typeof value === "string" ? { text: value, clip: undefined } : value;
  queueRecord(fresh, tables, { kind: "example", person: person.uid, text, clip });
  person.draft = null;
  if (clip) await releaseClip(fresh, tables, clip);
}

/** @param {Person} person */
export function askExample(person) {
  const prompt = day().plan.examples_prompt;
  const enough = () =>
    duringTurn(person, (stored) => {
      seat(stored).finished.examples = true;
      stored.draft = null;
    }).then(goOn);
  const keep = async (/** @type {any} */ value) => {
    await duringTurn(person, (stored, fresh, tables) => keepExample(fresh, tables, stored, value));
    showMessage("example-kept", "speak", boot.extension.phrases.another_example, {
      actions: [sideBySide(deskButton("one_more", "microphone", goOn), deskButton("no_more", "tick", enough, "main"))],
    });
  };
  // No item is numbered 0. Its draft keeps a recording through a reload, as it would for an answer.
  const item = { id: 0, text: "" };
  const question = { name: "example", type: "text", prompt, options: [], optional: false, voice: true };
  const { body = [], actions } = askers.text({ question, item, draft: draftOf(person, item.id), answer: keep });
  show({
    name: "example",
    body: [worded("h1", prompt), ...body],
    actions,
    speech: [spoken(prompt)],
    tools: [deskTool("no_more", "skip", enough), tool("stop", screens.stop)],
  });
}
