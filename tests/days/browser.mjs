// Runs pages of the real client under Node, for handsets.py. Time, chance and the network are the test's to give.
//
// One line of JSON in is a command. Each request of the page goes out as a line, and its reply comes as the next line
// in. The last line out is what the screen shows once the page has nothing left to do.

import { createHash } from "node:crypto";
import { readSync, writeSync } from "node:fs";

let pendingTasks = 0;
const nextTask = setImmediate;
// The database does its work in these, so none pending means that it is at rest.
globalThis.setImmediate = (task) => {
  pendingTasks++;
  return nextTask(() => (pendingTasks--, task()));
};
const { IDBFactory } = await import("fake-indexeddb");
const { Window } = await import("happy-dom");

Math.random = () => 0.5;
const handsets = new Map();
const compiled = new Map();
let faults = [];
let unread = "";
process.on("unhandledRejection", (error) => faults.push(String(error?.stack ?? error)));

function readLine() {
  const buffer = Buffer.allocUnsafe(1 << 16);
  while (!unread.includes("\n")) {
    const size = readSync(0, buffer);
    if (!size) process.exit();
    unread += buffer.toString("latin1", 0, size);
  }
  const end = unread.indexOf("\n");
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return JSON.parse(line);
}

function writeLine(value) {
  const bytes = Buffer.from(JSON.stringify(value) + "\n");
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

async function rest() {
  for (let calm = 0; calm < 3; calm = pendingTasks ? 0 : calm + 1) await new Promise(nextTask);
}

class Page {
  now = 1000;
  timers = new Map();
  timerCount = 0;
  lateReplies = [];
  listeners = [];
  /** Evaluates a script where it sees all that earlier ones declared, as a browser does. */
  evaluate;

  constructor(handset, { html, url }) {
    const scripts = Array.from(html.matchAll(/<script>(.*?)<\/script>/gs), (found) => found[1]);
    this.handset = handset;
    this.address = new URL(url, "https://uthan.test");
    this.window = new Window({ settings: { disableJavaScriptFileLoading: true, disableCSSFileLoading: true } });
    this.document = this.window.document;
    // The page's data is put in as text, since parsing it as markup would take longer than all the rest.
    const [, before, data, after] = html.replace(/<(script|style)>.*?<\/\1>/gs, "").match(/(.*id="boot">)([^<]*)(.*)/s);
    this.document.write(before + after);
    this.document.getElementById("boot").textContent = data;
    Object.defineProperty(this.document, "hidden", { value: false, writable: true });
    Object.defineProperty(this.document, "styleSheets", { value: [{ cssRules: [], insertRule() {} }] });
    this.document.head.append = (node) => node.tagName === "SCRIPT" && this.load(node);
    const source = `${scripts.slice(0, -1).join(";\n")}
      return (() => { ${scripts.at(-1)};\nreturn (script) => eval(script); })();`;
    const globals = this.globals();
    if (!compiled.has(source)) compiled.set(source, new Function(...Object.keys(globals), source));
    this.evaluate = compiled.get(source)(...Object.values(globals));
  }

  globals() {
    const later = (task, wait = 0) => (this.timers.set(++this.timerCount, [this.now + wait, task]), this.timerCount);
    const page = {
      document: this.document,
      matchMedia: () => ({ matches: false, addListener() {}, addEventListener() {} }),
      MutationObserver: class {
        observe() {}
      },
      indexedDB: this.handset.databases,
      sessionStorage: this.handset.tab,
      isSecureContext: true,
      navigator: { userAgent: "Android Chrome" },
      location: Object.assign(this.address, { reload: () => (this.closed = true) }),
      history: { replaceState: (_state, _title, to) => (this.address.href = new URL(to, this.address).href) },
      performance: { now: () => this.now },
      crypto: { getRandomValues: (bytes) => this.handset.fillAtRandom(bytes) },
      console: {
        warn: (error) => /needs_signal|server_busy|link_closed|offline/.test(error) || faults.push(error.stack),
      },
      URL: { createObjectURL: (file) => ((this.handset.saved = file), "#file"), revokeObjectURL() {} },
      Audio: class {
        pause() {}
      },
      AbortController,
      BroadcastChannel: undefined,
      nacl: {},
      fetch: (address, options) => this.fetch(address, options),
      addEventListener: (type, listener) => this.listeners.push([type, listener]),
      setTimeout: later,
      clearTimeout: (id) => this.timers.delete(id),
      // Nothing is laid out.
      requestAnimationFrame() {},
    };
    return Object.assign(page, { window: page, self: page });
  }

  async fetch(address, { method = "GET", body, headers = {} } = {}) {
    if (this.closed) return new Promise(() => {});
    writeLine({ request: { address, method, headers, body: Buffer.from(body ?? "").toString("base64") } });
    const { status, text, late, type } = readLine();
    if (late) await new Promise((resolve) => this.lateReplies.push(resolve));
    if (!status) throw new TypeError("offline");
    const reply = { status, ok: status < 300, headers: new Map([["Content-Type", type]]) };
    return { ...reply, text: async () => text, json: async () => JSON.parse(text) };
  }

  async load(script) {
    const reply = await this.fetch(script.getAttribute("src")).catch(() => null);
    if (!reply?.ok) return script.onerror(new Error("offline"));
    this.evaluate = this.evaluate(`${await reply.text()};\n(script) => eval(script)`);
    script.onload();
  }

  async pass(milliseconds) {
    const end = this.now + milliseconds;
    for (await rest(); ; await rest()) {
      const [due] = Array.from(this.timers).sort((one, other) => one[1][0] - other[1][0]);
      if (!due || due[1][0] > end) break;
      this.timers.delete(due[0]);
      this.now = Math.max(this.now, due[1][0]);
      due[1][1]();
    }
    this.now = end;
  }

  find(selector) {
    const node = this.document.querySelector(selector);
    if (!node) throw new Error(`no ${selector} on the screen ${this.look().screen}`);
    return node;
  }

  look() {
    const all = (selector, read) => Array.from(this.document.querySelectorAll(selector), read);
    const text = (selector) => all(selector, (node) => node.textContent).join("\n");
    return {
      url: this.address.pathname + this.address.hash,
      screen: this.document.querySelector("main").dataset.screen ?? "",
      heading: text("main h1"),
      item: text("[data-item]"),
      status: text("#status span"),
      waiting: this.document.querySelector("#status").className === "waiting",
      notice: text("#notice"),
      words: text("main p, main b"),
      actions: all("[data-action]:not([disabled])", (node) => node.dataset.action),
      rows: all("main button.text", (node) => node.textContent),
      code: all("[data-code]", (node) => node.dataset.code || node.textContent).join(),
      standing: all("[data-standing]", (node) => node.dataset.standing).join(),
    };
  }
}

class Handset {
  databases = new IDBFactory();
  tab = {};
  draws = 0;

  constructor(name) {
    this.name = name;
  }

  fillAtRandom(bytes) {
    bytes.set(createHash("shake256", { outputLength: bytes.length }).update(`${this.name} ${this.draws++}`).digest());
    return bytes;
  }

  async close() {
    if (!this.page) return;
    this.page.closed = true;
    await this.page.window.happyDOM.close();
  }

  /** Every table but the kit, read as any other program would. */
  async stored(tables) {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const [known] = await this.databases.databases();
    if (!known) return {};
    const database = await done(this.databases.open(known.name));
    const reading = database.transaction(["state", ...tables]);
    const state = done(reading.objectStore("state").get("phone"));
    const rows = await Promise.all(tables.map((table) => done(reading.objectStore(table).getAll())));
    const found = { state: await state, ...Object.fromEntries(tables.map((table, at) => [table, rows[at]])) };
    database.close();
    found.clips?.forEach((clip) => (clip.data = Buffer.from(clip.data).toString().trim()));
    return found;
  }
}

const commands = {
  async open(handset, command) {
    await handset.close();
    if (command.new_tab) handset.tab = {};
    const page = (handset.page = new Page(handset, command));
    page.document.dispatchEvent(new page.window.Event("DOMContentLoaded"));
  },
  tap({ page }, { selector, place = 0 }) {
    page.now += 500;
    (page.document.querySelectorAll(selector)[place] ?? page.find(selector)).onclick({ timeStamp: page.now });
  },
  fill({ page }, { selector, text }) {
    const box = page.find(selector);
    box.value = text;
    box.oninput?.();
  },
  async record({ page }, { sound }) {
    const chooser = page.find("input[type=file]");
    Object.defineProperty(chooser, "files", { value: [new Blob([sound.padEnd(600)])], configurable: true });
    await chooser.onchange();
  },
  signal: ({ page }) => page.listeners.forEach(([type, listener]) => type === "online" && listener()),
  hide({ page }, { hidden }) {
    page.document.hidden = hidden;
    page.document.dispatchEvent(new page.window.Event("visibilitychange"));
  },
  wait() {},
};

const queries = {
  plant: (handset, { name, tables }) =>
    new Promise((resolve) => {
      const request = handset.databases.open(name, 1);
      request.onsuccess = () => resolve(request.result.close());
      request.onupgradeneeded = () => {
        for (const [table, rows] of Object.entries(tables)) {
          const store = request.result.createObjectStore(table);
          const bytes = (row) => new TextEncoder().encode(row.data).buffer;
          rows.forEach(([key, row]) => store.put(table === "clips" ? { ...row, data: bytes(row) } : row, key));
        }
      };
    }),
  stored: (handset) => handset.stored(["outbox", "items", "clips", "extra"]),
  saved: async (handset) => Buffer.from(await handset.saved.arrayBuffer()).toString("base64"),
  discard: (handset) => (handsets.delete(handset.name), handset.close()),
};

async function obey(command) {
  if (!handsets.has(command.handset)) handsets.set(command.handset, new Handset(command.handset));
  const handset = handsets.get(command.handset);
  if (command.do in queries) return queries[command.do](handset, command);
  // A reply that was late comes once the next thing has been done.
  const overdue = handset.page?.lateReplies.splice(0) ?? [];
  await commands[command.do](handset, command);
  await rest();
  if (command.do !== "open") overdue.forEach((deliver) => deliver());
  await handset.page.pass(command.milliseconds ?? 450);
  return { ...handset.page.look(), late: handset.page.lateReplies.length > 0, ...(await handset.stored([])) };
}

for (;;) {
  const result = await obey(readLine()).catch((error) => void faults.push(error.stack));
  writeLine({ result: result ?? null, faults });
  faults = [];
}
