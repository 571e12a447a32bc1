// Someone on the roster. Their link starts at the welcome like any other, and they are told that the team knows them.

import "./intro.js";
import { currentPerson, seatPerson } from "./records.js";
import { boot, hooks, screens } from "./registry.js";
import { state, update } from "./store.js";
import { language, phraseWording } from "./words.js";

// Where someone has been before, the link is looked up like any personal code.
hooks.start.push(() => boot.listed && state.enrolled && (boot.personal = true));

/** @param {State} fresh */
function seatListed(fresh) {
  if (!boot.listed || fresh.enrolled) return;
  const person = Object.assign(seatPerson(fresh, boot.listed, language), { listed: true });
  for (const hook of hooks.newcomer) hook(person, fresh);
  fresh.current = person.uid;
}

const askConsentOfAnyone = screens.consent;
screens.consent = async () => {
  if (boot.listed && !state.enrolled) await update(seatListed);
  askConsentOfAnyone((currentPerson() || {}).listed && phraseWording("known_by_name"));
};

hooks.reply.push(({ resumed }, fresh) => {
  const person = resumed && fresh.people[resumed.uid];
  if (person) person.personalCode = boot.code;
});
