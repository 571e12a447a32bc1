// Buttons to record, and to hear it back.

import { inApp, onIphone } from "./browser.js";
import { el, fill, picture } from "./dom.js";
import { bytesOf, canRecord, isFilm, isSilent, startRecording } from "./recorder.js";
import { currentPerson } from "./records.js";
import { screens } from "./registry.js";
import { attempt, button, notice } from "./screen.js";
import { hush, play } from "./speech.js";
import { newId, transact } from "./store.js";
import { phrase } from "./words.js";

const LARGEST_CLIP = 50 * 2 ** 20;
/** An app's browser refused the microphone, and has no setting that would allow it. */
let microphoneBarred = false;

/**
 * One tap starts and another ends. `keep` gets a recording that has sound in it, and must store it at once.
 * @param {string} uid Who is speaking. @param {string} label @param {(clip: Clip) => Promise<any>} keep
 */
export function microphoneButton(uid, label, keep) {
  const take = async (/** @type {Blob} */ blob) => {
    if (await isFilm(blob)) return notice(phrase("no_video"));
    if (blob.size > LARGEST_CLIP) return notice(phrase("clip_too_long"));
    if (await isSilent(blob)) return notice(phrase("silent"));
    const clip = { id: newId(), person: uid, type: blob.type, data: await bytesOf(blob), ready: false };
    await keep(clip).catch(() => notice(phrase("not_saved")));
  };
  // An iPhone answers "audio/*" with its camera. Asked for these, it offers its files, where Voice Memos can save one.
  const wanted = onIphone() ? { accept: ".m4a,.mp3,.wav" } : { accept: "audio/*", capture: "user" };
  const chooser = el("input", { type: "file", hidden: "", ...wanted });
  chooser.onchange = async () => {
    const [file] = Array.from(chooser.files || []);
    if (file) await attempt(() => take(file));
    chooser.value = "";
  };
  const face = () => [picture("microphone"), el("span", {}, label)];
  /** @type {{stop(): void, clip: Promise<Blob>} | null} */
  let recording = null;
  const record = async () => {
    if (recording) return recording.stop();
    hush();
    if (!canRecord() || microphoneBarred) {
      if (onIphone()) notice(phrase("use_voice_memos"));
      return chooser.click();
    }
    const started = (recording = await startRecording().catch(() => null));
    microphoneBarred = !started && inApp();
    if (!started) return notice(phrase(microphoneBarred ? "use_recorder" : "no_microphone"));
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

/** For a text box. @param {string | undefined} clip What they have recorded. @param {(clip: Clip) => Promise<any>} [keep] */
screens.voiceButtons = (clip, keep) => {
  const { uid } = /** @type {Person} */ (currentPerson());
  return [clip && playButton(clip), keep && microphoneButton(uid, phrase(clip ? "redo" : "say_it"), keep)];
};
