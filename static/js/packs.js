// What is kept on the device for when there is no signal: packs of hands, pages and their files.
// One cache holds a whole release, so the old one works until the new one is complete.

import { showBanner } from "./banner.js";
import { csrfToken, link } from "./outbox.js";

const KEY = "upcard.packs";
const CACHE = `upcard ${new URL("..", import.meta.url).pathname}`;
const MOST_PACKS = 6;
const FEWEST_HANDS = 200;
const FRESH_MS = 12 * 60 * 60 * 1000;
// Browsers offer these only over HTTPS and on localhost.
const canKeep = "serviceWorker" in navigator && "caches" in window;

// The login's token, the cache's name, and the packs with the latest first.
function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

const write = (kept) => localStorage.setItem(KEY, JSON.stringify(kept));

function isDrill(href) {
  return ["/", "/drill/"].includes(new URL(href, location.href).pathname);
}

function find(kept, href) {
  const wanted = new URL(href, location.href).searchParams;
  const fits = (pack, name) => !wanted.get(name) || wanted.getAll(name).join() === pack[name];
  return kept?.packs.find((pack) => fits(pack, "rules") && fits(pack, "focus"));
}

async function dropCaches(spared) {
  const names = (await caches.keys()).filter((name) => name.startsWith("upcard ") && name !== spared);
  await Promise.all(names.map((name) => caches.delete(name)));
}

export async function dropPacks() {
  if (!canKeep) return;
  if (read()) localStorage.removeItem(KEY);
  await dropCaches();
}

// Every change of login changes the token.
export async function tidy() {
  const kept = read();
  if (kept?.token !== csrfToken()) await dropPacks();
  else if (kept.cache !== CACHE) await keep(kept.packs[0].url);
}

let keeping = null;

// Once a page, unless it fails.
export function keep(href) {
  if (!canKeep || link.isDown) return null;
  keeping ??= fill(isDrill(href) ? href : "/").catch((error) => {
    if (error.name !== "QuotaExceededError") keeping = null;
    else showBanner("This device’s storage is full, so Upcard will not open without a signal.");
  });
  return keeping;
}

async function fill(href) {
  const token = csrfToken();
  const before = read();
  const packs = before?.cache === CACHE && before.token === token && (await caches.has(CACHE)) ? before.packs : [];
  let pack = find({ packs }, href);
  const isFresh = (each) => each && Math.abs(Date.now() - each.at) < FRESH_MS;
  const save = () => {
    const all = [pack, ...packs.filter((each) => each.url !== pack.url)];
    write({ token, cache: CACHE, packs: all.slice(0, MOST_PACKS) });
    return all.slice(MOST_PACKS);
  };
  await navigator.serviceWorker.register("/worker.js");
  if (isFresh(pack) && pack.hasPages && pack.queue.length >= FEWEST_HANDS) return save();

  const cache = await caches.open(CACHE);
  const response = await fetch(`/offline/pack/${new URL(href, location.href).search}`);
  if (response.status !== 200) throw new Error("No pack.");
  const { url, rules, focus, hands, files, pages } = await response.clone().json();
  const htmxFile = document.querySelector("script[src*=django_htmx]").src;
  const [shell, ...others] = pages;
  await Promise.all([cache.addAll([...files, htmxFile]), keepPage(cache, shell), cache.put(`/offline/pack${url}`, response)]);
  pack = { url, rules, focus, at: Date.now(), queue: [...hands.keys()] };
  await Promise.all(save().map((old) => cache.delete(`/offline/pack${old.url}`)));

  const hasPages = isFresh(packs[0]) && packs[0].hasPages && packs[0].rules === rules;
  if (!hasPages) for (const page of others) await keepPage(cache, page);
  change(url, (entry) => Object.assign(entry, { hasPages: true }));
  await dropCaches(CACHE);
}

// Under its bare path too, which stands for the user's last rules.
async function keepPage(cache, href) {
  const response = await fetch(href);
  if (!response.ok) throw new Error("No page.");
  const html = (await response.text()).replace("<html", "<html data-kept");
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, response.headers.get(name)]);
  for (const key of new Set([href, href.split("?")[0]])) await cache.put(key, new Response(html, { headers }));
}

function change(url, act) {
  const kept = read();
  const entry = kept?.packs.find((pack) => pack.url === url);
  if (!entry) return;
  act(entry);
  write(kept);
}

// The pack for a drill's address, if there is one. It deals in the server's order.
export async function openPack(href) {
  const kept = read();
  const entry = canKeep && isDrill(href) && find(kept, href);
  const response = entry && (await caches.match(`/offline/pack${entry.url}`, { cacheName: kept.cache, ignoreVary: true }));
  if (!response) return null;
  const { form, hands, address, missGap } = await response.json();
  const { queue } = entry;
  return {
    form,
    address,
    deal: () => hands[queue[0]],
    answered(verdict) {
      const index = queue.shift();
      if (queue.length <= missGap) queue.push(...hands.keys());
      if (verdict === "mistake") queue.splice(missGap, 0, index);
      try {
        change(entry.url, (stored) => Object.assign(stored, { queue }));
      } catch {
        // A reload will deal some hands again. The outbox says that the storage is full.
      }
    },
  };
}
