// A server that was restored from a backup has forgotten some of what it gave receipts for. The phone says it again.

import { boot, hooks, screens, visit } from "../registry.js";
import { state, update } from "../store.js";
import { recount } from "../whereabouts.js";

/** Queues again who is here, what they agreed to, and who has left. @param {State} fresh @param {Tables} tables */
export async function sayAgain(fresh, tables) {
  const people = Object.values(fresh.people);
  const records = people.flatMap((person) => person.papers).concat(fresh.farewells || []);
  for (const hook of hooks.resend) records.push(...(await hook(fresh, tables)));
  records.forEach((record) => tables.put("outbox", record.seq, record));
  // Their answers may be lost, and they are not made to give them twice.
  people.forEach((person) => Object.assign(person, { untold: person.done.slice(), dealt: null, since: undefined }));
  await recount(fresh, tables);
}

/** The server has lost this phone altogether. */
screens.rejoin = () =>
  update((fresh, tables) => {
    fresh.joined = false;
    return sayAgain(fresh, tables);
  });

hooks.request.push((body) => {
  if (!state.proof) body.want_proof = true;
  else if (!state.joined) body.proof = state.proof;
  // A new link lets a stray phone go on at once.
  else if (state.status === "stray" && boot.code && !boot.personal) body.invite = boot.code;
});

hooks.reply.unshift(async (reply, fresh, tables, body) => {
  fresh.proof = reply.proof || fresh.proof;
  const readmitted = state.status === "stray" && reply.status !== "stray";
  const restored = body.news && fresh.era !== reply.era;
  if (body.news) fresh.era = reply.era;
  if (!readmitted && !restored) return;
  await sayAgain(fresh, tables);
  // It was dealt in ignorance of all that.
  delete reply.order;
  visit.again = true;
});
