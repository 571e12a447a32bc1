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

interface Rates {
  currency: string;
  attending: number;
  answer: number;
  recording: number;
  /** What records name. */
  key?: string;
  /** The session's own, which apply whatever a record names. */
  own?: boolean;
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
  tag?: string;
  /** How many items the pack lacks. */
  short?: number;
  withdrawn?: string[];
  steps: Step[];
  examples_prompt: Wording;
  background: { name: string; label: Wording; options: Choice[] }[];
  understanding: { edition: number; prompt: Wording; options: Choice[]; statements: { name: string; text: Wording }[] };
  rates: Rates;
}

interface Day {
  ticket: string;
  /** In hex. Proves this phone's bundles. */
  secretKey: string;
  plan: Plan;
  /** All that this phone has held, by key. */
  rates?: Record<string, Rates>;
  pin?: { salt: string; hash: string; misses: number; missedAt: number };
  checks?: Record<string, boolean>;
  language: string;
  step: number;
  /** Cards given out, hands dealt, and turns begun. */
  cards: number;
  hands: number;
  turns: number;
  /** What the last bundle with audio holds: records by their `seq`, and clips. */
  bundle?: { records: number[]; clips: string[] };
  /** The facilitator chose to stay in a browser that is not the best for it. */
  stays?: boolean;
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
  lastTurn?: number;
  /** The parts of their background that they have given. */
  told?: string[];
  /** Answers that release 1.0.0 moved here, which its log may not show. */
  movedHere?: { supersedes: string }[];
}

interface Logged {
  record: PhoneRecord;
  turn: number;
  key: string;
  /** The questions whose values quote the item; and whether those were cut, so that it cannot be sent again. */
  quotes?: string[];
  cut?: boolean;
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
