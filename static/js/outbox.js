// Taps on their way to the server. Each is stored until the server has it, and they go in order.
// The server knows a tap by its id, so any page may send any of them, any number of times.

const PREFIX = "upcard.tap.";
const MOST_AT_ONCE = 50;
const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
// It takes answers that belong to no open drill.
const APART = "/offline/answers/";

// This page's own, which are here even if the storage is full.
const mine = new Map();
// Ids that the server will take only under another login.
const refused = new Set();
const unstored = new Set();
let isSending = false;
let retrying;
let fieldsFor = () => ({});

export const link = { isDown: false };
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
export const count = (number) => (number === 1 ? "1 answer" : `${number} answers`);
export const isAnswer = (tap) => !tap.goes_on && !tap.show;
export const needsLogin = (tap) => refused.has(tap.id);
export const isUnstored = (tap) => unstored.has(tap.id);
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

export function inStorage(act) {
  try {
    return act(localStorage);
  } catch {
    return null;
  }
}

export function waiting() {
  const keys = inStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const stored = keys.map((key) => inStorage((storage) => JSON.parse(storage.getItem(key)))).filter(Boolean);
  const taps = new Map([...stored.map((tap) => [tap.id, tap]), ...mine]);
  return [...taps.values()].sort((one, other) => one.order - other.order);
}

function store(tap) {
  const isStored = inStorage((storage) => storage.setItem(PREFIX + tap.id, JSON.stringify(tap)) ?? true);
  if (!isStored) unstored.add(tap.id);
}

export function forget(taps) {
  for (const tap of taps) {
    mine.delete(tap.id);
    inStorage((storage) => storage.removeItem(PREFIX + tap.id));
  }
}

export function post(url, fields) {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  const before = waiting();
  const place = { order: (before.at(-1)?.order ?? 0) + 1, after: before.filter(isAnswer).at(-1)?.id ?? 0 };
  const tap = { ...fields, id: (high >>> 12) * 2 ** 32 + low, url, ...place, at: Date.now(), was_held: link.isDown };
  mine.set(tap.id, tap);
  store(tap);
  tell("change");
  if (!link.isDown) send();
}

// A page adds its own fields to what is sent to its address.
export function sendWith(fields) {
  fieldsFor = fields;
}

export async function send() {
  if (isSending) return;
  isSending = true;
  clearTimeout(retrying);
  try {
    if (link.isDown && !nextBatch().length) await probe();
    for (let taps = nextBatch(); taps.length; taps = nextBatch()) {
      await deliver(taps);
      link.isDown = false;
      tell("change");
    }
  } catch {
    link.isDown = true;
    for (const tap of waiting().filter((each) => !each.was_held)) store(Object.assign(tap, { was_held: true }));
    retrying = setTimeout(send, RETRY_MS);
    tell("change");
  }
  isSending = false;
}

async function probe() {
  const response = await fetch("/health/", { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error("Try again.");
  link.isDown = false;
  tell("change");
}

function nextBatch() {
  const taps = waiting().filter((tap) => !needsLogin(tap));
  return taps.filter((tap) => tap.url === taps[0].url).slice(0, MOST_AT_ONCE);
}

async function upload(url, taps, fields) {
  const sent = taps.map(({ url: _url, order: _order, at, ...tap }) => ({
    ...tap,
    ago: Math.max(Date.now() - at, 0),
    was_held: tap.was_held || !mine.has(tap.id),
  }));
  const body = new URLSearchParams({ taps: JSON.stringify(sent), ...fields });
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  // A short one still goes if the tab is closed.
  const keepalive = taps.length < 10;
  const response = await fetch(url, { method: "POST", headers, body, keepalive, signal: AbortSignal.timeout(PATIENCE_MS) });
  const [text, goTo, { status }] = [await response.text(), response.headers.get("HX-Redirect"), response];
  if (status >= 500 || status === 408 || status === 429) throw new Error("Try again.");
  if (response.headers.get("Content-Type") === "application/json") return JSON.parse(text);
  if (status === 403 || goTo?.startsWith("/login/")) return { kept: taps.map((tap) => tap.id), uncounted: 0 };
  // Anything else in the server's place, such as a hotel's portal, has not taken them.
  if (response.ok && !goTo) throw new Error("Try again.");
  if (url === APART) return { kept: [], uncounted: taps.filter(isAnswer).length };
  // Their drill is gone or is someone else's, but they are still their maker's practice.
  return { ...(await upload(APART, taps, { page: url })), goTo };
}

async function deliver(taps) {
  const { url } = taps[0];
  const news = await upload(url, taps, fieldsFor(url, taps));
  const isFromHere = taps.some((tap) => mine.has(tap.id));
  for (const id of news.kept) refused.add(id);
  forget(taps.filter((tap) => !needsLogin(tap)));
  tell("news", { url, taps, news, isFromHere });
}

addEventListener("online", send);
addEventListener("offline", () => {
  link.isDown = true;
  send();
});
