// The service worker. Pages come from the server whenever it answers, and otherwise from what
// packs.js has kept. It holds nothing of any one release.

// How long a page that is also kept may take.
const PATIENCE_MS = 6000;

const kept = (key) => caches.match(key, { ignoreVary: true });

function keptPage({ pathname, searchParams }) {
  if (pathname === "/" || pathname === "/drill/") return kept("/offline/drill/");
  return kept(searchParams.get("rules") ? `${pathname}?rules=${searchParams.get("rules")}` : pathname);
}

// The server may be slow because it is working out a new drill, which is then worth the wait.
const standsIn = ({ pathname, search }) => pathname !== "/drill/" || kept(`/offline/pack/drill/${search}`);

function plainPage(words) {
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>No connection · Upcard</title>
    <h1>No connection</h1><p>${words}</p><p><a href="/">Try again</a></p>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function page(request, url) {
  const fresh = fetch(request).catch(() => null);
  const copy = request.method === "GET" && (await keptPage(url));
  const isImpatient = copy && (await standsIn(url));
  const response = await Promise.race([fresh, new Promise((resolve) => isImpatient && setTimeout(resolve, PATIENCE_MS))]);
  // A proxy gives these when the server behind it is down.
  if (response && !(copy && [502, 503, 504].includes(response.status))) return response;
  if (url.pathname === "/logout/") return plainPage("Your hands and answers are off this device. Your login ends when Upcard next opens with a signal.");
  return copy || (await kept("/offline/")) || plainPage("Upcard needs a connection for this page.");
}

addEventListener("install", () => self.skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.mode === "navigate") {
    // A launch comes from another site, and must reach the server just as it was sent.
    if (!url.pathname.startsWith("/lti/")) event.respondWith(page(request, url));
  } else if (/^\/static\/[\da-f]+\//.test(url.pathname)) {
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
  } else if (url.pathname.startsWith("/static/")) {
    // With no release in its address, as in development, it may have changed.
    event.respondWith(fetch(request).catch(() => kept(request.url)));
  }
});
