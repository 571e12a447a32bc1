// Requests to our own server, which give up in time and keep away for as long as it asks.

import { boot } from "./registry.js";
import { NotStored, state } from "./store.js";

const PATIENCE = 45000;
const LONGEST_HOLD = 3600000;
let heldUntil = 0;

/** The server was not reached, or would not listen. The message is the name of the phrase that says so. */
export class Unreachable extends Error {}

/** The name of the phrase that says truly what went wrong. @param {any} error */
export function troubleOf(error) {
  return error instanceof NotStored ? "not_saved" : error instanceof Unreachable ? error.message : "went_wrong";
}

/** @returns {never} */
export function noSignal() {
  throw new Unreachable("needs_signal");
}

/** Anything but JSON comes from something on the way, such as a captive portal. @param {Response} response */
export function replyOf(response) {
  if (response.status === 429 || response.status >= 500) throw new Unreachable("server_busy");
  return response.json().catch(noSignal);
}

/** Milliseconds until the server wants to hear from us. */
export function holdLeft() {
  return Math.max(0, heldUntil - performance.now());
}

/** @param {Headers} headers */
function retryAfter(headers) {
  const value = headers.get("Retry-After") || "";
  // A date is measured against the server's clock: the phone's may be years out.
  const wait = +value * 1000 || Date.parse(value) - Date.parse(headers.get("Date") || "");
  return Math.min(wait || 5000, LONGEST_HOLD);
}

/** @param {string} address @param {string} [method] @param {BodyInit} [body] @param {Record<string, string>} [headers] */
export async function send(address, method, body, headers) {
  if (holdLeft()) throw new Unreachable("server_busy");
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE);
  const response = await fetch(address, {
    method,
    body,
    headers: { Authorization: "Bearer " + state.token, ...headers },
    credentials: boot.preview ? "same-origin" : "omit",
    referrerPolicy: "no-referrer",
    signal: timeout.signal,
  }).catch(noSignal);
  if (response.status === 429 || response.status === 503) heldUntil = performance.now() + retryAfter(response.headers);
  return response;
}
