// What is kept on the device for when there is no signal: packs of hands, pages and their files.
// One cache holds a whole release, so the old one works until the new one is complete.

import { showBanner } from "./banner.js";
import { csrfToken, link } from "./outbox.js";

const KEY = "upcard.packs";
const CACHE = `upcard ${new URL("..", import.meta.url).pathname}`;
const MOST_PACKS = 16;
const FEWEST_HANDS = 200;
// A pack was chosen for what the user knew that long ago, or that many answers ago.
const FRESH_MS = 12 * 60 * 60 * 1000;
const FRESH_ANSWERS = 100;
const BUSY_MS = 10_000;
// Browsers offer these only over HTTPS and on localhost.
const canKeep = "serviceWorker" in navigator && "caches" in window;

// The login's `token`, the `cache`'s name, the `packs` with the latest first, the rules and time
// of the `pages`, and the address of any pack that is `wanted` and not yet whole.
function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

const isOurs = (kept) => kept?.token === csrfToken();
const isFresh = (part) => Math.abs(Date.now() - part?.at) < FRESH_MS;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const keyOf = (pack) => `/offline/pack${pack.url}`;

function amend(changes) {
  const kept = read();
  localStorage.setItem(KEY, JSON.stringify({ ...(isOurs(kept) ? kept : { token: csrfToken(), packs: [] }), ...changes }));
}

function find(packs, href) {
  const wanted = new URL(href, location.href).searchParams;
  const fits = (pack, name) => !wanted.get(name) || wanted.getAll(name).join() === pack[name];
  return packs?.find((pack) => fits(pack, "rules") && fits(pack, "focus"));
}

export const hasPack = () => read()?.packs.length > 0;

async function dropCaches(spared) {
  const names = (await caches.keys()).filter((name) => name.startsWith("upcard ") && name !== spared);
  await Promise.all(names.map((name) => caches.delete(name)));
}

export async function dropPacks() {
  if (!canKeep) return;
  if (read()) localStorage.removeItem(KEY);
  await dropCaches();
}

// Every change of login changes the token. Whoever logs in where there was a pack gets their own.
export async function tidy() {
  const kept = read();
  if (!isOurs(kept)) {
    await dropPacks();
    if (kept && document.querySelector("form[action='/logout/']")) await keep("/");
  } else if (kept.wanted || kept.cache !== CACHE) {
    await keep(kept.wanted ?? kept.packs[0].url);
  }
}

let keeping = null;
let triesLeft = 3;

// Once a page, unless it fails. If the page is left first, the next one finishes the work.
export function keep(href, { answered = 0, after = 0 } = {}) {
  if (!canKeep || link.isDown || !triesLeft) return null;
  keeping ??= fill(href, answered, after).catch((error) => {
    triesLeft -= 1;
    if (error.name !== "QuotaExceededError") keeping = null;
    else showBanner("This device’s storage is full, so Upcard will not open without a signal.");
  });
  return keeping;
}

async function fill(href, answered, after) {
  const [token, wasOurs] = [csrfToken(), isOurs(read())];
  const save = (changes) => {
    if (csrfToken() !== token || !read()) throw new Error("Logged out meanwhile.");
    amend(changes);
  };
  amend({ wanted: href });
  if (!wasOurs) await dropCaches();
  await pause(after);
  await navigator.serviceWorker.register("/worker.js");
  const isCurrent = read().cache === CACHE && (await caches.has(CACHE));
  const cache = await caches.open(CACHE);

  let pack = isCurrent && find(read().packs, href);
  const fewest = Math.min(FEWEST_HANDS, pack?.size ?? FEWEST_HANDS);
  if (!isFresh(pack) || pack.queue.length < fewest || answered >= pack.answered + FRESH_ANSWERS) {
    pack = await keepPack(cache, href);
  }
  const packs = [pack, ...(isCurrent ? read().packs : []).filter((each) => each.url !== pack.url)];
  save({ cache: CACHE, packs: packs.slice(0, MOST_PACKS), ...(isCurrent ? {} : { pages: null }) });
  await Promise.all(packs.slice(MOST_PACKS).map((old) => cache.delete(keyOf(old))));

  if (!isFresh(read().pages) || read().pages.rules !== pack.rules) {
    for (const page of pack.pages) await keepPage(cache, page);
    save({ pages: { rules: pack.rules, at: Date.now() } });
  }
  await dropCaches(CACHE);
  save({ wanted: null });
}

// The server deals one at a time, so a whole class has to take turns.
async function fetchPack(href) {
  const response = await fetch(`/offline/pack/${new URL(href, location.href).search}`);
  if (response.status !== 429) return response;
  await pause(BUSY_MS * (0.2 + Math.random()));
  return fetchPack(href);
}

// With all that is needed to play it.
async function keepPack(cache, href) {
  const response = await fetchPack(href);
  if (response.status !== 200) throw new Error("No pack.");
  const { url, rules, focus, answered, hands, files, shell, pages } = await response.clone().json();
  const htmxFile = document.querySelector("script[src*=django_htmx]").src;
  const pack = { url, rules, focus, answered, pages, at: Date.now(), size: hands.length, queue: [...hands.keys()] };
  await Promise.all([cache.addAll([...files, htmxFile]), keepPage(cache, shell)]);
  await cache.put(keyOf(pack), response);
  return pack;
}

// Under its bare path too, which stands for the user's last rules.
async function keepPage(cache, href) {
  const response = await fetch(href, { headers: { "X-Keeping": "1" } });
  if (!response.ok) throw new Error("No page.");
  const html = (await response.text()).replace("<html", "<html data-kept");
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, response.headers.get(name)]);
  for (const key of new Set([href, href.split("?")[0]])) await cache.put(key, new Response(html, { headers }));
}

// The pack for a drill's address, if there is one. It deals in the server's order.
export async function openPack(href) {
  const kept = read();
  const entry = canKeep && isOurs(kept) && find(kept.packs, href);
  const response = entry && (await caches.match(keyOf(entry), { cacheName: kept.cache, ignoreVary: true }));
  if (!response) return null;
  const { form, hands, address, missGap } = await response.json();
  const { queue, url, at } = entry;
  return {
    form,
    address,
    deal: () => hands[queue[0]],
    answered(verdict) {
      const index = queue.shift();
      if (queue.length <= missGap) queue.push(...hands.keys());
      if (verdict === "mistake") queue.splice(missGap, 0, index);
      try {
        amend({ packs: read().packs.map((pack) => (pack.url === url && pack.at === at ? { ...pack, queue } : pack)) });
      } catch {
        // A reload will deal some hands again. The outbox says that the storage is full.
      }
    },
  };
}
