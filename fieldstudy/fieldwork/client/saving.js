// Getting the day home: by signal, or in a bundle. Saving one removes nothing from the phone.

import { el } from "../../../annotation/static/phone/js/dom.js";
import { goOn } from "../../../annotation/static/phone/js/flow.js";
import { uploadClips } from "../../../annotation/static/phone/js/later/uploads.js";
import { boot, screens } from "../../../annotation/static/phone/js/registry.js";
import { notice, show } from "../../../annotation/static/phone/js/screen.js";
import { state, transact, update } from "../../../annotation/static/phone/js/store.js";
import { sync } from "../../../annotation/static/phone/js/sync.js";
import { phrase } from "../../../annotation/static/phone/js/words.js";
import { writeBundle } from "./bundle.js";
import { day, tell } from "./day.js";
import { backTo, deskButton, showDesk, sideBySide } from "./parts.js";

let savedAddress = "";

/** What has no receipt yet, and how much of that is in no bundle either. */
async function leftOnPhone() {
  /** @type {number[]} */
  const queued = await transact((tables) => tables.keys("outbox"));
  return { records: queued.length, unbundled: queued.filter((seq) => seq > day().bundled).length };
}

screens.save = async () => {
  const { records, unbundled } = await leftOnPhone();
  const sendNow = async () => {
    const through = await sync();
    if (through) await uploadClips();
    await screens.save();
    if (!through) notice(phrase("needs_signal"));
  };
  const standing = !records && !state.clips ? "all_arrived" : unbundled || !day().bundled ? "not_bundled" : "bundled";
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
  const { file, seq, answers, clips } = made;
  URL.revokeObjectURL(savedAddress);
  savedAddress = URL.createObjectURL(file);
  const link = el("a", { class: "card", href: savedAddress, download: file.name, lang: "en" }, file.name);
  show({
    name: "bundle",
    body: [
      el("h1", { "data-bundle": "" }, tell("bundle_holds", answers, clips)),
      link,
      el("p", {}, tell("find_in_downloads")),
    ],
    actions: [back],
  });
  link.click();
  // A phone too full to note this can still save its bundle.
  if (withClips) await update((fresh) => (day(fresh).bundled = seq)).catch(() => {});
};

async function askToClear() {
  const { records, unbundled } = await leftOnPhone();
  if (unbundled || (state.clips && !day().bundled)) return notice(tell("not_bundled"));
  const clear = () => {
    indexedDB.deleteDatabase(boot.store).onsuccess = () => location.reload();
  };
  showDesk(
    "clear",
    tell("clear_phone"),
    [el("p", { class: "warning" }, tell(records || state.clips ? "clear_after_receipt" : "all_arrived"))],
    [sideBySide(backTo(screens.save), deskButton("erase", "erase", clear, "grave"))],
  );
}
