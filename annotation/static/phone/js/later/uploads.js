// Sends recordings in pieces, and only while no record is waiting. The server says where to go on from.

import { holdLeft, send } from "../network.js";
import { boot, hooks } from "../registry.js";
import { state, transact, update } from "../store.js";
import { sync } from "../sync.js";
import { sayAgain } from "./restores.js";

const SMALLEST_PIECE = 32 * 1024;
const LARGEST_PIECE = 1024 * 1024;
let pieceSize = 2 * SMALLEST_PIECE;
let largestAllowed = LARGEST_PIECE;
let uploading = false;
let uploadTimer = 0;
let syncedMeanwhile = false;
let reminded = false;

/** @param {State} fresh @param {Tables} tables @param {string} id */
export async function forgetClip(fresh, tables, id) {
  const clip = await tables.get("clips", id);
  if (clip && clip.ready) fresh.clips--;
  tables.remove("clips", id);
}

/** Resolves to whether the server is done with it. @param {Clip} clip */
async function uploadClip(clip) {
  const size = clip.data.byteLength;
  // The first piece is empty: it only asks how much has arrived before.
  let offset = -1;
  while (!(await transact((tables) => tables.all("outbox", 1))).length) {
    const start = Math.max(offset, 0);
    const piece = clip.data.slice(start, offset < 0 ? 0 : start + pieceSize);
    const began = performance.now();
    // With the consent that it rests on, so that a server which lacks that one takes it for no refusal.
    const { consent } = state.people[clip.person] || {};
    const query = `person=${clip.person}&size=${size}&offset=${start}&consent=${encodeURIComponent(consent ? consent.id : "")}`;
    const response = await send(`/j/clips/${clip.id}?${query}`, "PUT", piece);
    if (response.status === 409 && !reminded) {
      reminded = true;
      await update(sayAgain).then(sync);
    }
    if (response.status === 413 && pieceSize > 1024) {
      largestAllowed = pieceSize = pieceSize >> 1;
      continue;
    }
    const reply = await response.json();
    if (reply.clip !== clip.id) throw new Error("no receipt");
    if (reply.done) return true;
    offset = reply.offset;
    // About two seconds a piece, so that a cut costs little and an answer soon has the link to itself.
    const fitting = piece.byteLength && (piece.byteLength * 2000) / (performance.now() - began);
    if (fitting) pieceSize = Math.round(Math.min(Math.max(fitting, SMALLEST_PIECE), 4 * pieceSize, largestAllowed));
  }
  return false;
}

export async function uploadClips() {
  syncedMeanwhile = uploading;
  if (uploading || boot.preview || !state.joined || !state.clips) return;
  uploading = true;
  clearTimeout(uploadTimer);
  for (const id of await transact((tables) => tables.keys("clips")).catch(() => [])) {
    try {
      /** @type {Clip | undefined} */
      const clip = await transact((tables) => tables.get("clips", id));
      if (clip && clip.ready && (await uploadClip(clip)))
        await update((fresh, tables) => forgetClip(fresh, tables, id));
    } catch {
      pieceSize = Math.min(SMALLEST_PIECE, largestAllowed);
    }
  }
  uploading = false;
  // Those that gave way to records need not wait once the records have gone.
  const pause = syncedMeanwhile ? 0 : 4000 + 4000 * Math.random();
  if (state.clips) uploadTimer = setTimeout(uploadClips, holdLeft() + pause);
}

/**
 * Clears away recordings that were made again or abandoned. A record releases its clip in its own transaction.
 * Call it only when nobody can be recording. @param {State} fresh @param {Tables} tables
 */
export async function forgetUnusedClips(fresh, tables) {
  const drafts = Object.values(fresh.people).flatMap((person) => person.draft || []);
  const used = drafts.flatMap((draft) => [draft.clip, ...Object.values(draft.values).map((value) => value.clip)]);
  for (const id of await tables.keys("clips")) {
    const clip = !used.includes(id) && (await tables.get("clips", id));
    if (clip && !clip.ready) tables.remove("clips", id);
  }
}

export async function dropUnusedClips() {
  const ids = await transact((tables) => tables.keys("clips"));
  if (ids.length > state.clips) await update(forgetUnusedClips);
}

hooks.synced.push(uploadClips);
