// The phone's own database. Every change is one transaction on the stored state, so two tabs cannot undo each other.

import { boot, hooks, visit } from "./registry.js";
import { recount } from "./whereabouts.js";

/** @type {Table[]} */
const TABLES = ["state", "outbox", "items", "clips", "sounds", "extra"];

export class NotStored extends Error {}

/** The state as last stored. Change it only through `update`. @type {State} */
export let state;

/** @type {Promise<IDBDatabase> | null} */
let connection = null;
const otherTabs = window.BroadcastChannel && !boot.preview ? new BroadcastChannel(boot.store) : null;

/** @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, "0")).join("");
}

export function newId() {
  return randomHex(16).replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(boot.store, 1);
  request.onupgradeneeded = () => TABLES.forEach((table) => request.result.createObjectStore(table));
  const database = await resultOf(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Resolves only once everything is on disk; otherwise nothing was changed.
 * @template T @param {(tables: Tables) => T | Promise<T>} work @param {IDBTransactionMode} [mode] @returns {Promise<T>}
 */
export async function transact(work, mode) {
  if (visit.tables) return work(visit.tables);
  /** @type {IDBTransaction | undefined} */
  let open;
  try {
    const database = await (connection || (connection = connect()));
    const transaction = (open = database.transaction(TABLES, mode, { durability: "strict" }));
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    const result = await work({
      get: (table, key) => resultOf(transaction.objectStore(table).get(key)),
      all: (table, count) => resultOf(transaction.objectStore(table).getAll(null, count)),
      keys: (table) => resultOf(transaction.objectStore(table).getAllKeys()),
      put: (table, key, value) => transaction.objectStore(table).put(value, key),
      remove: (table, key) => transaction.objectStore(table).delete(key),
    });
    if (await ended) return result;
    throw transaction.error;
  } catch (error) {
    if (!open) connection = null;
    try {
      if (open) open.abort();
    } catch {
      // It had ended already.
    }
    throw new NotStored(String(error));
  }
}

/** @returns {State} */
function newState() {
  return {
    format: 1,
    token: randomHex(24),
    joined: false,
    seq: 0,
    people: {},
    enrolled: 0,
    current: null,
    unsent: 0,
    clips: 0,
    status: "open",
    muted: false,
  };
}

/** @param {Tables} tables @returns {Promise<State>} */
async function storedState(tables) {
  const stored = (await tables.get("state", "phone")) || newState();
  // Release 1.0.0 kept counters, and may still open from a link whose page it stored.
  if ("waiting" in stored) {
    delete stored.waiting;
    await recount(stored, tables);
  }
  return stored;
}

/** @template T @param {(fresh: State, tables: Tables) => T | Promise<T>} change @returns {Promise<T>} */
export async function update(change) {
  let fresh = state;
  const result = await transact(async (tables) => {
    fresh = await storedState(tables);
    const outcome = await change(fresh, tables);
    tables.put("state", "phone", fresh);
    return outcome;
  }, "readwrite");
  state = fresh;
  if (otherTabs) otherTabs.postMessage(0);
  hooks.change.forEach((hook) => hook(false));
  return result;
}

export async function openStore() {
  // A full phone can still read and send what it holds, so opening writes only while it is new.
  state = await transact(storedState);
  if (!state.seq && !state.joined) await update(() => {});
  if (otherTabs) {
    otherTabs.onmessage = async () => {
      state = await transact(storedState);
      hooks.change.forEach((hook) => hook(true));
    };
  }
}
