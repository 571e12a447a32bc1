// The shapes that the client stores and exchanges. docs/sync.md describes the ones that travel.

type Wording = Record<string, string>;
type Values = Record<string, any>;
type Content = Node | string | null | undefined | false | 0;

interface Choice {
  value: string;
  label: Wording;
  picture?: string;
}

interface Question {
  name: string;
  type: string;
  prompt: Wording;
  help?: Wording;
  options: Choice[];
  when?: { question: string; values: string[] };
  optional: boolean;
  voice: boolean;
}

interface Design {
  languages: string[];
  welcome: Wording;
  warning?: Wording;
  consent: { take_part: Wording; record?: Wording; publish?: Wording };
  story: { picture: string; text: Wording }[];
  practice: { text: Wording; answer: string; explanation: Wording }[];
  questions: Question[];
}

/** Everything that a study shows but its items. The page holds the part that the first screens need. */
interface Kit {
  /** Empty in the page's part. */
  tag: string;
  title: string;
  version: number;
  consent_since: number;
  daily_cap: number | null;
  labels_per_item: number;
  design: Design;
  /** What a person may choose not to be shown. */
  limits?: string[];
  guidelines?: Wording;
  /** The optional questions about the person, if the study asks them here. One with no options is typed. */
  background?: { name: string; label: Wording; options: Choice[] }[];
  /** How many practice items a newcomer must answer as we do. */
  pass_mark?: number;
  /** Each language's own name, and whether it runs right to left. */
  languages: Record<string, { name: string; rtl: boolean }>;
  phrases: Record<string, Wording>;
  pictures: Record<string, string>;
  /** A recording's address, by the words that it says. */
  voices: Record<string, string>;
}

interface Item {
  id: number;
  text: string;
  /** Counts its edits; absent before the first. */
  revision?: number;
  /** Which of the kit's `limits` it crosses. */
  has?: string[];
  context?: string;
  source?: string;
  lang?: string;
  source_lang?: string;
  texts?: string[];
  voices?: Record<string, string>;
}

interface Boot {
  /** Names this study's database on the phone. */
  store: string;
  code: string;
  open: boolean;
  closed?: boolean;
  personal: boolean;
  /** The uid of the person on the roster whose link this is. */
  listed?: string;
  language: string;
  /** The study's own language, for items that name none. */
  home: string;
  /** What the addresses of the kit and of recordings begin with. */
  base: string;
  kit: Kit;
  /** Names this build of the client. */
  app: string;
  /** The address of the rest of the client; empty when the page holds all of it. */
  later: string;
  font: string;
  /** Set in a preview, which stores and sends nothing. */
  preview?: Item[];
  extension?: any;
}

interface PhoneRecord {
  id: string;
  kind: string;
  seq: number;
  person?: string;
  [field: string]: any;
}

/** An item that is partly answered, or being answered again. */
interface Draft {
  item: number;
  revision?: number;
  version: number;
  /** That version's. */
  questions?: Question[];
  values: Values;
  /** What undo took back, to be shown again. */
  was?: Values;
  asked: string[];
  ms: number;
  supersedes?: string;
  /** The values that were last queued, as JSON. */
  kept?: string;
  clip?: string;
  typed?: string;
}

interface Told {
  item: Item;
  value: string;
  words: string;
  same: boolean;
  explanation: string;
}

interface Agreed {
  id: string;
  version: number;
  take_part: boolean;
  /** Absent until asked. */
  record?: boolean;
  publish?: boolean;
}

interface Person {
  uid: string;
  number: number;
  language: string;
  consent: Agreed | null;
  /** Screens of story and practice that are behind them. */
  taught: number;
  /** How they stand with the pass mark, and their answers in the try under way. */
  practice?: { gate: "in" | "due" | "waits"; tries: number };
  tried?: { version: number; answers: string[] };
  /** Gold answers that they have yet to see, and how many items they had done at the last. */
  feedback?: Told[];
  toldAt?: number;
  queue: number[];
  done: number[];
  /** Items whose answer stands, and items with a record in the outbox. Read them through `whereabouts`. */
  answered: number[];
  waiting: number[];
  /** Items that they have done, for which the server may have no answer and has yet to be told so. */
  untold?: number[];
  /** The last of their answers, on any phone, that the server has told of. */
  since?: number;
  /** What they would rather not be shown; absent until asked. */
  without?: string[];
  draft: Draft | null;
  /** What undo would take back. */
  last: { id: string; item: number; revision?: number; values?: Values } | null;
  /** Items done on that date, and how many of them were answered. */
  day: { date: string; count: number; answers?: number };
  /** When the whole pack was last dealt, and how many items were done by then, and how many it had. */
  dealt: { at: number; done: number; size: number } | null;
  /** Their person and consent records, for a server restored from before they joined. */
  papers: PhoneRecord[];
  personalCode?: string;
  /** They are on the roster, so the team knows who they are. */
  listed?: boolean;
  /** The parts of their background that they have given here; absent until they are asked. */
  told?: string[];
  /** The notices that they have opened here. */
  opened?: string[];
  /** A restore has lost the code that they came by. */
  stranded?: boolean;
  /** They came by a personal code, so this is not the phone that they joined on. */
  visiting?: boolean;
  /** For an extension's own use. */
  extra?: any;
}

interface TeamNotice {
  id: string;
  text: Wording | null;
  /** The address of its recording, and whether that is on the phone. */
  voice: string | null;
  kept?: boolean;
  /** Those of this phone's people who, as the server knows, have opened it. */
  opened: string[];
}

/** Amounts are in hundredths. */
interface Pay {
  tag: string;
  currency: string;
  /** The key of the rate that new answers name. */
  rate?: string;
  /** For an answer and for a recording, by key. */
  rates: Record<string, number[]>;
  /** The ledger's word on each: their code, what they have earned, and what they were paid. */
  people: Record<string, [string, number, number]>;
  /** What has had its receipt since. */
  since: Record<string, number>;
  /** Whoever withdrew during their turn, until they have seen how to claim their pay. */
  leaver?: { uid: string; unsent: number };
}

interface State {
  pay?: Pay;
  format: 1;
  token: string;
  joined: boolean;
  /** Shows that it joined, to a server that has lost it. */
  proof?: string;
  /** As the server last gave them: they change with a restore, and with any item. */
  era?: string;
  stamp?: string;
  notices?: TeamNotice[];
  noticesTag?: string;
  /** The withdrawals that were made or heard of here. */
  farewells?: PhoneRecord[];
  /** How many of its records wait for a researcher. */
  reviewing?: number;
  /** The last that anyone chose. */
  language?: string;
  seq: number;
  people: Record<string, Person>;
  enrolled: number;
  current: string | null;
  /** Records in the outbox. */
  unsent: number;
  /** Recordings that belong to an answer and have yet to arrive. */
  clips: number;
  status: string;
  muted: boolean;
  /** For an extension's own use. */
  extra?: any;
}

interface Clip {
  id: string;
  person: string;
  type: string;
  data: ArrayBuffer;
  /** A record names it, so it is to be sent. */
  ready: boolean;
}

type Table = "state" | "outbox" | "items" | "clips" | "sounds" | "extra";

/** One transaction. Await nothing else while it is open, or the browser ends it. */
interface Tables {
  get(table: Table, key: IDBValidKey): Promise<any>;
  all(table: Table, count?: number): Promise<any[]>;
  keys(table: Table): Promise<any[]>;
  put(table: Table, key: IDBValidKey, value: any): void;
  remove(table: Table, key: IDBValidKey): void;
}

/** Words to say, and their language. */
type Speech = [string, string];

interface View {
  name: string;
  body: Content[];
  actions?: Content[];
  tools?: Content[];
  speech?: Speech[];
  /** Nothing is lost if it is drawn again when news comes. */
  idle?: boolean;
  /** Its buttons hold no state, so those on screen can stand in for them. */
  steady?: boolean;
}

interface Asking {
  question: Question;
  item: Item;
  draft: Draft;
  answer(value: any): Promise<void>;
}

/** How one type of question is drawn. Without a `card`, the item is shown as usual. */
type Asker = (asking: Asking) => { card?: Node; body?: Content[]; actions: Content[]; speech?: Speech[] };
