// Reads a screen aloud: a researcher's recording where there is one, else the phone's own voice.

import { send } from "./network.js";
import { items } from "./pack.js";
import { boot, visit } from "./registry.js";
import { notice } from "./screen.js";
import { transact } from "./store.js";
import { kit, phrase } from "./words.js";

const synthesis = window.speechSynthesis;
/** Whether each listed voice really speaks its language. @type {Record<string, boolean>} */
const provenVoices = {};
const player = new Audio();
let reading = 0;
let listening = false;

export function hush() {
  reading++;
  player.pause();
  if (synthesis && synthesis.speaking) synthesis.cancel();
}

/** A recording, fetched once and then kept. @param {string} address @param {boolean} mayFetch */
export async function sound(address, mayFetch) {
  let kept = await transact((tables) => tables.get("sounds", address));
  if (!kept && mayFetch) {
    const response = await send(`${boot.base}/voices/${address}`);
    const type = response.headers.get("Content-Type") || "";
    if (!response.ok || !type.startsWith("audio/")) throw new Error("not a recording");
    kept = { type, data: await response.arrayBuffer() };
    await transact((tables) => tables.put("sounds", address, kept), "readwrite").catch(() => {});
  }
  return kept && new Blob([kept.data], { type: kept.type });
}

/** Resolves to whether it could be played. @param {Blob} blob @returns {Promise<boolean>} */
export function play(blob) {
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(blob);
  return new Promise((resolve) => {
    player.onended = () => resolve(true);
    player.play().catch(() => resolve(false));
  });
}

/** Resolves to the milliseconds that it took, or -1. @param {string} text @param {SpeechSynthesisVoice} voice @param {number} volume */
function utter(text, voice, volume) {
  return new Promise((resolve) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, volume, lang: voice.lang, rate: 0.9 });
    let began = Infinity;
    utterance.onstart = () => (began = performance.now());
    utterance.onend = () => resolve(performance.now() - began);
    utterance.onerror = () => resolve(-1);
    synthesis.speak(utterance);
  });
}

/** @param {string} text @param {string} code @param {number} turn */
async function recite(text, code, turn) {
  const base = code.split("-")[0];
  for (const voice of synthesis ? synthesis.getVoices() : []) {
    if (voice.lang.split(/[-_]/)[0] !== base) continue;
    // Android lists voices that are not installed, and then uses an English one. That passes over other scripts in no
    // time, which a silent trial of a few such words shows.
    const words = (text.match(/[^\s!-\u024f]{2,}/g) || []).slice(0, 3).join(" ");
    if (words.length > 7 && !(voice.name in provenVoices)) {
      // After the screen is drawn, since a slow phone's drawing would pass for speech.
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      if (turn !== reading) return true;
      const took = await utter(words, voice, 0);
      if (turn !== reading) return true;
      if (took >= 0) provenVoices[voice.name] = took > 30 * words.length;
    }
    if (provenVoices[voice.name] || base === "en") return (await utter(text, voice, 1)) >= 0;
  }
  return false;
}

/** @param {Speech[]} speech @param {boolean} asked By a tap, which is worth a download and an explanation. */
export async function speak(speech, asked) {
  hush();
  const turn = reading;
  const item = items.get(visit.item || 0);
  const recordings = { ...kit.voices, ...(item && item.voices) };
  listening = listening || asked;
  let heard = false;
  for (const [text, code] of speech) {
    const address = recordings[text];
    const blob = typeof address === "string" && (await sound(address, listening || visit.settled).catch(() => {}));
    if (turn !== reading) return;
    if ((blob && (await play(blob))) || (turn === reading && (await recite(text, code, turn)))) heard = true;
  }
  if (asked && !heard && turn === reading) notice(phrase("no_voice"));
}

// Chrome begins to look for voices when it is first asked.
if (synthesis) synthesis.getVoices();
