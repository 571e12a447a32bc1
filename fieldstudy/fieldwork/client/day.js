// The session as this phone knows it: its plan, its people and their codes, and its words.

import { boot } from "../../../annotation/static/phone/js/registry.js";
import { state } from "../../../annotation/static/phone/js/store.js";
import { digits, say } from "../../../annotation/static/phone/js/words.js";

/** @param {State} [from] @returns {Day} */
export function day(from = state) {
  return from.extra;
}

/** @param {Person} person @returns {Seat} */
export function seat(person) {
  return person.extra;
}

/** Everyone enrolled here, in the order that they came. The group is nobody. */
export function attendees() {
  return Object.values(state.people).filter((person) => seat(person).how !== "group");
}

/** @param {Person} person */
export function takesPart(person) {
  return !!person.consent && person.consent.take_part;
}

/** One of facilitator mode's own phrases. @param {string} name @param {...(string | number)} values */
export function tell(name, ...values) {
  return say(boot.extension.phrases[name]).replace(/\{(\d)\}/g, (_, place) => digits(values[place]));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) || [], (pair) => parseInt(pair, 16));
}

/** @param {string} text */
export function sha512(text) {
  return toHex(nacl.hash(new TextEncoder().encode(text)));
}

export function phoneKey() {
  return toHex(nacl.box.keyPair.fromSecretKey(fromHex(day().secretKey)).publicKey);
}

/** Bengali, Devanagari and Arabic digits as Latin ones. @param {string} typed */
export function latinDigits(typed) {
  return typed.replace(/[\u09e6-\u09ef\u0966-\u096f\u0660-\u0669]/g, (digit) => {
    const point = digit.charCodeAt(0);
    return String((point & 15) - (point < 0x900 ? 0 : 6));
  });
}

/** @param {number} slot @param {number} number */
export function codeFor(slot, number) {
  return `F${day().plan.number}-${slot}-${String(number).padStart(2, "0")}`;
}

/** The large part of a card, such as ২-০৭. @param {string} code */
export function shortCode(code) {
  return digits(code.slice(code.indexOf("-") + 1));
}

/** The same on every phone of the session, and on the server: see codes.py. @param {string} code */
export function uidFor(code) {
  return sha512(`${day().plan.salt}:${code}`).slice(0, 32);
}
