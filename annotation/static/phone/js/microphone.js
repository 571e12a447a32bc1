// Buttons to record, and to hear it back.

import { el, fill, picture } from "./dom.js";
import { bytesOf, canRecord, isSilent, startRecording } from "./recorder.js";
import { attempt, button, notice } from "./screen.js";
import { hush, play } from "./speech.js";
import { newId, transact } from "./store.js";
import { phrase } from "./words.js";

const LARGEST_CLIP = 50 * 2 ** 20;

/**
 * One tap starts and another ends. `keep` gets a recording that has sound in it, and must store it at once.
 * @param {string} uid Who is speaking. @param {string} label @param {(clip: Clip) => Promise<any>} keep
 */
export function microphoneButton(uid, label, keep) {
  const take = async (/** @type {Blob} */ blob) => {
    if (blob.size > LARGEST_CLIP) return notice(phrase("clip_too_long"));
    if (await isSilent(blob)) return notice(phrase("silent"));
    const clip = { id: newId(), person: uid, type: blob.type, data: await bytesOf(blob), ready: false };
    await keep(clip).catch(() => notice(phrase("not_saved")));
  };
  const chooser = el("input", { type: "file", accept: "audio/*", capture: "user", hidden: "" });
  chooser.onchange = () => attempt(() => chooser.files && chooser.files[0] && take(chooser.files[0]));
  const face = () => [picture("microphone"), el("span", {}, label)];
  /** @type {{stop(): void, clip: Promise<Blob>} | null} */
  let recording = null;
  const record = async () => {
    if (recording) return recording.stop();
    hush();
    if (!canRecord()) return chooser.click();
    const started = (recording = await startRecording().catch(() => null));
    if (!started) return notice(phrase("no_microphone"));
    notice("");
    fill(node, [picture("stop"), el("span", {}, phrase("end_recording"))]).classList.add("live");
    // Nothing is recorded out of sight.
    const watch = setInterval(() => (document.hidden || !node.isConnected) && started.stop(), 200);
    started.clip.then(async (blob) => {
      clearInterval(watch);
      if (node.isConnected) await take(blob);
      recording = null;
      fill(node, face()).classList.remove("live");
    });
  };
  const node = button({ class: "wide", "data-action": "record" }, record, ...face());
  return el("div", { class: "row" }, node, chooser);
}

/** @param {string} id A stored clip's. */
export function playButton(id) {
  const playClip = async () => {
    /** @type {Clip | undefined} */
    const clip = await transact((tables) => tables.get("clips", id));
    hush();
    if (clip) play(new Blob([clip.data], { type: clip.type }));
  };
  return button({ class: "wide", "data-action": "play" }, playClip, picture("hear"), phrase("play"));
}
