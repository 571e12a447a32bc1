// Writes a bundle: all that has no receipt yet, in one sealed file. docs/bundle-format.md describes it.

import { state, transact } from "../../../annotation/static/phone/js/store.js";
import { day, fromHex, phoneKey, toHex } from "./day.js";

const BUNDLE_START = "UTHANBDL\x00\x01";
const CHECKSUM_BYTES = 16;

/** @param {number} number */
function bigEndian(number) {
  const bytes = new Uint8Array(4);
  new DataView(bytes.buffer).setUint32(0, number);
  return bytes;
}

/** A blob, so that the browser may keep it on disk while the next part is sealed. @param {Uint8Array<ArrayBuffer>} content */
function bundlePart(content) {
  return new Blob([bigEndian(content.length), content, nacl.hash(content).slice(0, CHECKSUM_BYTES)]);
}

/** @param {object} value */
function jsonBytes(value) {
  return new TextEncoder().encode(JSON.stringify(value));
}

/** @param {boolean} withClips Without them the file is small enough for any link. */
export async function writeBundle(withClips) {
  const { plan, secretKey } = day();
  const key = nacl.box.before(fromHex(plan.study_key), fromHex(secretKey));
  const nonce = nacl.randomBytes(16);
  const sealed = (/** @type {Uint8Array} */ content, /** @type {number} */ number) =>
    bundlePart(nacl.box.after(content, Uint8Array.of(...nonce, 0, 0, 0, 0, ...bigEndian(number)), key));

  const clips = [];
  /** @type {Blob[]} */
  const recordings = [];
  for (const id of await transact((tables) => tables.keys("clips"))) {
    /** @type {Clip | undefined} */
    const clip = await transact((tables) => tables.get("clips", id));
    if (!clip || !clip.ready) continue;
    clips.push({ id, person: clip.person, included: withClips });
    if (withClips) recordings.push(sealed(new Uint8Array(clip.data), recordings.length + 2));
  }
  // Consents go even if they have been sent, so that a bundle's recordings never arrive without them.
  const { seq } = state;
  const papers = Object.values(state.people).flatMap((person) => person.papers);
  /** @type {PhoneRecord[]} */
  const queued = await transact((tables) => tables.all("outbox"));
  const bySeq = new Map([...papers, ...queued].map((record) => [record.seq, record]));
  const records = Array.from(bySeq.values()).sort((one, other) => one.seq - other.seq);

  // As the server's receipt counts them: no skip, and nothing that the same bundle corrects or moves.
  const replaced = new Set(records.map((record) => record.supersedes));

  const header = bundlePart(jsonBytes({ study_key: plan.study_key, phone_key: phoneKey(), nonce: toHex(nonce) }));
  const parts = [BUNDLE_START, header, sealed(jsonBytes({ format: 1, records, clips }), 1), ...recordings];
  const name = `session-${plan.number}-phone-${plan.slot}-${seq}${withClips ? "" : "-no-audio"}.uthan`;
  return {
    file: new File(parts, name, { type: "application/octet-stream" }),
    holds: { records: Array.from(bySeq.keys()), clips: clips.map((clip) => clip.id) },
    answers: records.filter((record) => record.status === "answered" && !replaced.has(record.id)).length,
    clips: recordings.length,
  };
}
