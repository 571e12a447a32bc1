// Starts the client. A browser that cannot run it is left with the page's plain forms.

import { part } from "./dom.js";
import { goOn, openScreen, settle } from "./flow.js";
import { fetchFontIfLacking } from "./font.js";
import { troubleOf } from "./network.js";
import { items, openItems } from "./pack.js";
import { currentPerson } from "./records.js";
import { boot, hooks, visit } from "./registry.js";
import { attempt, drawStatus, hasMovedOn, notice, view } from "./screen.js";
import { hush } from "./speech.js";
import { openStore, state } from "./store.js";
import { sync } from "./sync.js";
import { fetchKit, openKit, phrase } from "./words.js";

/** Whether the item on the screen has been changed, taken away, or done on another phone. */
function itemIsStale() {
  const [person, item] = [currentPerson(), items.get(visit.item || 0)];
  const due = person && item && ((person.draft || {}).item === item.id || person.queue.includes(item.id));
  return !due || item.revision !== visit.revision;
}

function listen() {
  hooks.change.push(async (elsewhere) => {
    drawStatus();
    if (elsewhere) await openItems();
    // Another tab may have moved on, or the server have said that this person has withdrawn.
    const asking = view && view.name === "item";
    if (view && (view.idle || ((elsewhere || asking) && hasMovedOn()) || (asking && itemIsStale()))) attempt(goOn);
  });
  hooks.synced.push((reply) => {
    if (!reply.kit) return;
    visit.outdated = reply.app !== boot.app;
    if (visit.settled) fetchKit(reply.kit).catch(() => {});
  });
  part("status").onclick = () => attempt(() => openScreen("status"));
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hush();
    if (state.unsent || visit.cutOff || !document.hidden) sync();
  });
}

async function firstScreen() {
  try {
    const { draft } = currentPerson() || {};
    if (boot.personal || (draft && !draft.questions) || Object.keys(state.people).length > 1)
      await openScreen("arrive");
    // Whoever has worked here before may have answers waiting, whatever screen comes first.
    if (state.seq) settle();
    if (!state.seq || visit.resuming) sync();
    await goOn();
  } catch (error) {
    notice(phrase(troubleOf(error)));
    setTimeout(firstScreen, 5000);
  }
}

async function start() {
  try {
    await openStore();
    await Promise.all([openKit(), openItems()]);
  } catch {
    document.documentElement.className = "";
    return notice(phrase("no_storage"));
  }
  for (const hook of hooks.start) await hook();
  listen();
  await firstScreen();
  setTimeout(() => fetchFontIfLacking().catch(() => {}));
}

if ("indexedDB" in window && "fetch" in window && "AbortController" in window && "flatMap" in []) {
  document.documentElement.className = "js";
  document.addEventListener("DOMContentLoaded", start);
}
