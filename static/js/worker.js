// The service worker. Pages come from the server whenever it answers, and otherwise from what
// packs.js has kept. It holds nothing of any one release.

// How long a page that is also kept may take.
const PATIENCE_MS = 6000;

const kept = (key) => caches.match(key, { ignoreVary: true });

function keptPage({ pathname, searchParams }) {
  if (pathname === "/" || pathname === "/drill/") return kept("/offline/drill/");
  return kept(searchParams.get("rules") ? `${pathname}?rules=${searchParams.get("rules")}` : pathname);
}

async function page(request) {
  const fresh = fetch(request).catch(() => null);
  const copy = request.method === "GET" && (await keptPage(new URL(request.url)));
  const patience = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, patience]);
  // A proxy gives these when the server behind it is down.
  if (response && !(copy && [502, 503, 504].includes(response.status))) return response;
  const words = "Upcard needs a connection for this page. Reload it when you have a signal.";
  return copy || (await kept("/offline/")) || new Response(words, { status: 503 });
}

addEventListener("install", () => self.skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(page(request));
  } else if (new URL(request.url).pathname.startsWith("/static/")) {
    event.respondWith(kept(request.url).then((copy) => copy ?? fetch(request)));
  }
});
