// Getting the day home: by signal, or in a bundle. Saving one removes nothing from the phone.

import { inApp } from "../../../annotation/static/phone/js/browser.js";
import { el } from "../../../annotation/static/phone/js/dom.js";
import { goOn } from "../../../annotation/static/phone/js/flow.js";
import { uploadClips } from "../../../annotation/static/phone/js/later/uploads.js";
import { boot, screens, visit } from "../../../annotation/static/phone/js/registry.js";
import { notice, show } from "../../../annotation/static/phone/js/screen.js";
import { state, transact, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { phrase } from "../../../annotation/static/phone/js/words.js";
import { writeBundle } from "./bundle.js";
import { day, tell } from "./day.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";

let savedAddress = "";

/** Where the day's work is: the name of the phrase that says so. The screen and Clear both go by it. */
function standingOfDay() {
  return transact(async (tables) => {
    const { records = [], clips = [] } = day().bundle || {};
    const queued = await tables.keys("outbox");
    const inBundle = new Set(records);
    if (queued.some((seq) => !inBundle.has(seq))) return "not_bundled";
    for (const id of await tables.keys("clips")) {
      if (!clips.includes(id) && (await tables.get("clips", id)).ready) return "not_bundled";
    }
    return queued.length || state.clips ? "bundled" : state.reviewing ? "some_held" : "all_arrived";
  });
}

screens.save = async () => {
  const standing = await standingOfDay();
  const sendNow = async () => {
    const through = await sync();
    if (through) await uploadClips();
    await screens.save();
    if (!through) notice(phrase(visit.trouble || "needs_signal"));
  };
  showDesk(
    "save",
    tell("bring_home"),
    [
      el("p", { class: "warning", "data-standing": standing }, tell(standing)),
      deskButton("send_now", "go", sendNow),
      state.clips > 0 && deskButton("save_small", "phone", () => screens.saveBundle(false)),
      deskButton("ready_check", "tick", screens.ready),
      deskButton("clear_phone", "erase", askToClear, "grave"),
    ],
    [deskButton("save_bundle", "phone", () => screens.saveBundle(true), "main")],
  );
};

/** @param {boolean} withClips */
screens.saveBundle = async (withClips) => {
  show({ name: "sealing", body: [el("h1", {}, tell("sealing"))] });
  const back = backTo(screens.deskIsOpen() ? screens.save : goOn);
  const made = await writeBundle(withClips).catch(() => null);
  if (!made) return show({ name: "not-sealed", body: [el("h1", {}, tell("not_sealed"))], actions: [back] });
  const { file, holds, answers, clips } = made;
  URL.revokeObjectURL(savedAddress);
  savedAddress = URL.createObjectURL(file);
  const link = el("a", { class: "card", href: savedAddress, download: file.name, lang: "en" }, file.name);
  show({
    name: "bundle",
    body: [
      el("h1", { "data-bundle": "" }, tell("bundle_holds", answers, clips)),
      link,
      el("p", {}, tell(inApp() ? "not_saved_in_app" : "find_in_downloads")),
    ],
    actions: [back],
  });
  link.click();
  // A phone too full to note this can still save its bundle.
  if (withClips && !inApp()) await update((fresh) => (day(fresh).bundle = holds)).catch(() => {});
};

async function askToClear() {
  const standing = await standingOfDay();
  if (standing === "not_bundled") return notice(tell(standing));
  const clear = async () => {
    // Another tab may have taken more since.
    if ((await standingOfDay()) === "not_bundled") return screens.save();
    indexedDB.deleteDatabase(boot.store).onsuccess = () => location.reload();
  };
  showDesk(
    "clear",
    tell("clear_phone"),
    [el("p", { class: "warning" }, tell(standing === "bundled" ? "clear_after_receipt" : standing))],
    [sideBySide(backTo(screens.save), deskButton("erase", "erase", clear, "grave"))],
  );
}
