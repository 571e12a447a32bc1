// Starts the client. A browser that cannot run it is left with the page's plain forms.

import { keepDraft } from "./answers.js";
import { part } from "./dom.js";
import { goOn, loadTheRest, openScreen, settle } from "./flow.js";
import { fetchFontIfLacking } from "./font.js";
import { openItems } from "./pack.js";
import { boot, hooks, visit } from "./registry.js";
import { attempt, drawStatus, hasMovedOn, notice, view } from "./screen.js";
import { hush } from "./speech.js";
import { openStore, state } from "./store.js";
import { sync } from "./sync.js";
import { fetchKit, openKit, phrase } from "./words.js";

function listen() {
  hooks.change.push(async (elsewhere) => {
    drawStatus();
    // Another tab may have moved on, or the server have said that this person has withdrawn.
    const stale = () => view && (view.idle || ((elsewhere || view.name === "item") && hasMovedOn()));
    if (elsewhere && stale()) await openItems();
    if (stale()) attempt(goOn);
  });
  hooks.synced.push((reply) => {
    if (!reply.kit) return;
    visit.outdated = reply.app !== boot.app;
    if (visit.settled) fetchKit(reply.kit).catch(() => {});
  });
  part("status").onclick = () => attempt(() => openScreen("status"));
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) {
      hush();
      await keepDraft();
    }
    if (state.unsent || visit.cutOff) sync();
  });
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
  // Whoever has worked here before may have answers waiting, whatever screen comes first.
  if (state.arrived || state.unsent) settle();
  else sync();
  await goOn().catch(() => {
    notice(phrase("needs_signal"));
    addEventListener("online", () => loadTheRest().then(goOn));
  });
  setTimeout(() => fetchFontIfLacking().catch(() => {}));
}

if ("indexedDB" in window && "fetch" in window && "AbortController" in window && "flatMap" in []) {
  document.documentElement.className = "js";
  document.addEventListener("DOMContentLoaded", start);
}
