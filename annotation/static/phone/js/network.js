// Requests to our own server, which give up in time and keep away for as long as it asks.

import { boot } from "./registry.js";
import { state } from "./store.js";

const PATIENCE = 45000;
const LONGEST_HOLD = 3600000;
let heldUntil = 0;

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
  if (holdLeft()) throw new Error("asked to wait");
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE);
  const response = await fetch(address, {
    method,
    body,
    headers: { Authorization: "Bearer " + state.token, ...headers },
    credentials: boot.preview ? "same-origin" : "omit",
    referrerPolicy: "no-referrer",
    signal: timeout.signal,
  });
  if (response.status === 429 || response.status === 503) heldUntil = performance.now() + retryAfter(response.headers);
  return response;
}
