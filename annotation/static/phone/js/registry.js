// What the page brought, and the tables through which later parts and extensions plug in.

/** @type {Boot} */
export const boot = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("boot")).textContent || "");

/** How each type of question is drawn. @type {Record<string, Asker>} */
export const askers = {};

/** Screens by name. An extension may replace any. @type {Record<string, (...details: any[]) => any>} */
export const screens = {};

export const hooks = {
  /** Awaited once the store is open, before the first screen. @type {(() => any)[]} */
  start: [],
  /** Asked before each screen of the main path; true means that it drew its own. @type {(() => boolean)[]} */
  route: [],
  /** May add fields to a record about to be queued. @type {((record: PhoneRecord, state: State, tables: Tables) => void)[]} */
  record: [],
  /** May change a sync request. @type {((body: any) => void)[]} */
  request: [],
  /** Runs in the transaction that takes in a reply. @type {((reply: any, state: State, tables: Tables, request: any) => any)[]} */
  reply: [],
  /** Runs after each sync that went through. @type {((reply: any, request: any) => any)[]} */
  synced: [],
  /** Gives records to send again to a restored server. @type {((state: State, tables: Tables) => Promise<PhoneRecord[]>)[]} */
  resend: [],
  /** Runs in the transaction in which someone new agrees. @type {((person: Person, state: State) => any)[]} */
  newcomer: [],
  /** Awaited when a practice item is answered, before it is explained. @type {((index: number, value: string) => any)[]} */
  practice: [],
  /** Asked in turn before each item; true means that it drew a screen of its own. @type {((person: Person) => any)[]} */
  beforeItem: [],
  /** Runs in the transaction that ends someone's turn. @type {((person: Person, state: State, tables: Tables) => any)[]} */
  turnEnds: [],
  /** Runs after each stored change, here or in another tab. @type {((elsewhere: boolean) => void)[]} */
  change: [],
};

/** @returns {Values} */
function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}

/** What holds only while this tab is open. */
export const visit = {
  /** False for an extension that deals items itself. */
  asksForPacks: !boot.preview,
  /** The first question has been reached, so the link is free for everything else. */
  settled: false,
  /** The last sync failed. */
  cutOff: false,
  /** The phrase that says why. */
  trouble: "",
  /** The sync under way is to be followed by another. */
  again: false,
  /** How many bytes the link is thought to bear in one request or reply. */
  room: 100000,
  /** While a personal code is being looked up, or after it failed: the phrase that says so. */
  resuming: "",
  /** Outlives a reload, and no more. Its `turn` is whoever last worked in this tab and has not stopped. */
  tab: tabStorage(),
  /** The server has a newer client than this. */
  outdated: false,
  /** The server will not let this phone join. */
  refused: false,
  /** The item on the screen, which no new pack may move. @type {number | null} */
  item: null,
  /** @type {number | undefined} */
  revision: undefined,
  /** What a preview has in place of the phone's database. @type {Tables | null} */
  tables: null,
};
