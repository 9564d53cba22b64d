// Runs a sprint's clock down, and ends it once every tap is in. The server's clock is the one that counts.

import { link, waiting } from "./outbox.js";

const RETRY_MS = 3000;

let endsAt = null;
let askAt = 0;

const form = () => document.querySelector("[data-drill]");
const clock = () => document.querySelector("[data-sprint]");
const isSending = () => waiting().some((tap) => tap.url === form().getAttribute("action"));

// Only a clock that has just come from the server has `left`.
function readClock() {
  const { left } = clock()?.dataset ?? {};
  if (left === undefined) return;
  endsAt = left ? performance.now() + left * 1000 : null;
  delete clock().dataset.left;
}

function tick() {
  if (!clock() || endsAt === null) return;
  const left = (endsAt - performance.now()) / 1000;
  clock().textContent = left > 0 ? `${Math.ceil(left)} s` : "Time!";
  form().querySelector(".drill-bar progress").value = left;
  if (left > 0) return;
  form().setAttribute("aria-busy", "true");
  form().querySelector(".moves").classList.add("sent");
  if (isSending() || link.isDown || performance.now() < askAt) return;
  askAt = performance.now() + RETRY_MS;
  htmx.ajax("POST", form().getAttribute("action"), { source: form(), target: "#hand", values: { end: "1" } });
}

document.addEventListener("htmx:afterSwap", readClock);
document.addEventListener("outbox:change", () => {
  if (clock() && isSending()) endsAt ??= performance.now() + clock().dataset.sprint * 1000;
});

readClock();
setInterval(tick, 100);
