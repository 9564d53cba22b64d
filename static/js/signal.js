// Says when there is no signal and how many answers are waiting, and guards logging out.

import { showBanner } from "./banner.js";
import { csrfToken, forget, isAnswer, isUnstored, link, needsLogin, send, waiting } from "./outbox.js";
import { dropPacks, tidy } from "./packs.js";

const SAVED_MS = 4000;
const sign = document.getElementById("main").appendChild(document.createElement("p"));
sign.className = "signal";
sign.setAttribute("role", "status");
const count = (number) => (number === 1 ? "1 answer" : `${number} answers`);
let wasWaiting = false;
let fading;

function update() {
  const answers = waiting().filter(isAnswer);
  const locked = answers.filter(needsLogin).length;
  let words = "";
  if (link.isDown) {
    words = answers.length ? `Offline · ${count(answers.length)} waiting` : "Offline";
    if (answers.some(isUnstored)) words += ". Storage is full: keep this page open.";
    wasWaiting ||= answers.length > 0;
  } else if (locked) {
    words = `${count(locked)} waiting for a login`;
  } else if (wasWaiting && answers.length) {
    words = `Sending ${count(answers.length)}`;
  } else if (wasWaiting) {
    words = "Back online · all answers sent";
    fading ??= setTimeout(() => {
      [wasWaiting, fading] = [false, null];
      update();
    }, SAVED_MS);
  }
  if (sign.textContent !== words) sign.textContent = words;
  sign.dataset.waiting = answers.length;
}

document.addEventListener("outbox:change", update);
addEventListener("storage", update);

document.addEventListener("outbox:news", ({ detail: { url, news } }) => {
  const isHere = url === document.querySelector("[data-drill]")?.getAttribute("action");
  if (news.kept.length && (isHere || url.startsWith("/offline/"))) {
    const next = new URLSearchParams({ next: location.pathname + location.search });
    const words = `Your login has ended or changed. Log in as before to save ${count(waiting().filter(needsLogin).filter(isAnswer).length)}.`;
    showBanner(words, "Log in", () => location.assign(`/login/?${next}`));
  } else if (news.uncounted > (isHere && news.page ? 1 : 0)) {
    // After any swap, which would hide it.
    setTimeout(showBanner, 0, `${count(news.uncounted)} could not be counted: the drill had moved on, or Upcard has changed.`);
  }
});

addEventListener("beforeunload", (event) => {
  if (link.isDown && waiting().some(isUnstored)) event.preventDefault();
});

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("action") !== "/logout/") return;
  const answers = waiting().filter(isAnswer).length;
  if (answers && !confirm(`Logging out loses ${count(answers)} not yet sent from this device. Log out anyway?`)) {
    event.preventDefault();
    return;
  }
  forget(waiting());
  dropPacks();
  // The page that held the form may have been kept under an earlier token.
  event.target.elements.csrfmiddlewaretoken.value = csrfToken();
});

// By then a drill's own script has seen what is waiting.
document.addEventListener("DOMContentLoaded", () => {
  link.isDown = "kept" in document.documentElement.dataset;
  update();
  send();
  tidy();
});
