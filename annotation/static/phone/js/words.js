// The study's kit, and its words in the reader's language.

import { replyOf, send, Unreachable } from "./network.js";
import { boot } from "./registry.js";
import { transact } from "./store.js";

/** Where each script's digits begin. @type {Record<string, number>} */
const ZEROS = { bn: 0x9e6, hi: 0x966, ar: 0x660 };

export let kit = boot.kit;
export let language = boot.language;
let newestKit = kit;

/** The language in which a wording will be shown. @param {Wording} wording */
export function languageOf(wording) {
  const wanted = [language, language.split("-")[0], ...kit.design.languages];
  return wanted.find((code) => wording[code]) || Object.keys(wording)[0];
}

/** @param {Wording} wording @returns {Speech} */
export function spoken(wording) {
  const code = languageOf(wording);
  return [wording[code], code];
}

/** @param {Wording} wording */
export function say(wording) {
  return spoken(wording)[0];
}

/** @param {number | string} number */
export function digits(number) {
  const zero = ZEROS[language.split("-")[0]] || ZEROS[languageOf(phraseWording("next"))] || 48;
  return String(number).replace(/\d/g, (digit) => String.fromCharCode(zero + +digit));
}

/** A kit stored by an older client may lack a phrase. @param {string} name */
export function phraseWording(name) {
  return kit.phrases[name] || boot.kit.phrases[name] || { en: name };
}

/** @param {string} name @param {number} [count] */
export function phrase(name, count = 0) {
  return say(phraseWording(name)).replace("{n}", digits(count));
}

/** @param {string} code */
export function useLanguage(code) {
  language = kit.languages[code] ? code : boot.language;
  const page = document.documentElement;
  // Setting these restyles the whole page, even to the values that they have.
  if (page.lang === language) return;
  page.lang = language;
  page.dir = (kit.languages[language] || {}).rtl ? "rtl" : "ltr";
}

export async function openKit() {
  const stored = await transact((tables) => tables.get("state", "kit"));
  // The page holds only part of its kit, so a whole one serves, whatever its version, until a newer is whole too.
  if (stored && (!kit.tag || stored.version >= kit.version)) kit = newestKit = stored;
}

/** New questions are taken up between items, so that an answer names the version that was really asked. */
export function useNewestKit() {
  kit = newestKit;
}

/** @type {Promise<void> | null} */
let fetchingKit = null;

async function downloadKit() {
  /** @type {Kit} */
  const fetched = await replyOf(await send(boot.base + "/kit"));
  if (!fetched.design) throw new Unreachable("link_closed");
  newestKit = fetched;
  if (fetched.version === kit.version) kit = fetched;
  // New questions wait for the next item; pictures and phrases are of use at once.
  else kit = { ...kit, tag: fetched.tag, phrases: fetched.phrases, pictures: fetched.pictures };
  await transact((tables) => tables.put("state", "kit", fetched), "readwrite");
}

/** @param {string} [tag] The server's, where it is known. */
export async function fetchKit(tag) {
  if (newestKit.tag && (!tag || tag === newestKit.tag)) return;
  await (fetchingKit || (fetchingKit = downloadKit().finally(() => (fetchingKit = null))));
}
