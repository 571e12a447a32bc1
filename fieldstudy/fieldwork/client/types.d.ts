// What facilitator mode stores: `Day` in the phone's state, `Seat` in each person, and `Logged` in the extra table.

interface Script {
  title: Wording;
  setting: Wording;
  cast: Record<string, Wording>;
  lines: { who: string; says: Wording; shows?: string }[];
  ask: Wording[];
}

interface Step {
  kind: string;
  minutes: number;
  title: Wording;
  guide: Wording;
  text: string;
  skit?: string;
  script?: Script | null;
}

interface Plan {
  format: 1;
  number: number;
  slot: number;
  place: string;
  salt: string;
  study_key: string;
  people: number;
  each: number;
  overlap: number;
  shared: number[];
  pack: number[];
  steps: Step[];
  examples_prompt: Wording;
  background: { name: string; label: Wording; options: Choice[] }[];
  understanding: { edition: number; prompt: Wording; options: Choice[]; statements: { name: string; text: Wording }[] };
  rates: { currency: string; attending: number; answer: number; recording: number };
}

interface Day {
  ticket: string;
  /** In hex. Proves this phone's bundles. */
  secretKey: string;
  plan: Plan;
  pin?: { salt: string; hash: string; misses: number; missedAt: number };
  checks?: Record<string, boolean>;
  language: string;
  step: number;
  /** Cards given out, hands dealt, and turns begun. */
  cards: number;
  hands: number;
  turns: number;
  /** The last record that a saved bundle holds. */
  bundled: number;
  withdrawn: string[];
}

interface Seat {
  code: string;
  how: string;
  /** The record that says so, for each skit that they saw. */
  saw: Record<string, string>;
  /** The kinds of step that they have finished, other than annotation. */
  finished: Record<string, boolean>;
  /** Their answers so far to the questions before or after. */
  answering: Record<string, string[]>;
  /** Answers that were filed under someone else and moved here. */
  movedHere: { item: number; version: number; supersedes: string }[];
}

interface Logged {
  record: PhoneRecord;
  turn: number;
}

/** The part of TweetNaCl that is used. */
declare const nacl: {
  hash(message: Uint8Array): Uint8Array<ArrayBuffer>;
  randomBytes(length: number): Uint8Array<ArrayBuffer>;
  box: {
    keyPair: { fromSecretKey(key: Uint8Array): { publicKey: Uint8Array } };
    before(publicKey: Uint8Array, secretKey: Uint8Array): Uint8Array;
    after(message: Uint8Array, nonce: Uint8Array, sharedKey: Uint8Array): Uint8Array<ArrayBuffer>;
  };
};
