// Says when there is no signal, how many answers are waiting, and what became of them.

import { hideBanner, showBanner } from "./banner.js";
import { count, forget, isAnswer, isUnstored, link, needsLogin, send, waiting } from "./outbox.js";
import { tidy } from "./packs.js";

const SAVED_MS = 4000;
const sign = document.getElementById("main").appendChild(document.createElement("p"));
sign.className = "signal";
sign.setAttribute("role", "status");
const discard = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard" });
const lockedOut = () => waiting().filter(needsLogin);
let wasWaiting = false;
let fading;

function update() {
  const answers = waiting().filter(isAnswer);
  const locked = link.isDown ? 0 : answers.filter(needsLogin).length;
  let words = "";
  if (link.isDown) {
    words = answers.length ? `Offline · ${count(answers.length)} waiting` : "Offline";
    wasWaiting ||= answers.length > 0;
  } else if (locked) {
    words = `${count(locked)} waiting for a login`;
    wasWaiting = false;
  } else if (wasWaiting && answers.length) {
    words = `Sending ${count(answers.length)}`;
  } else if (wasWaiting) {
    words = "Back online · all answers sent";
    fading ??= setTimeout(() => {
      [wasWaiting, fading] = [false, null];
      update();
    }, SAVED_MS);
  }
  if (words && answers.some(isUnstored)) words += ". Storage is full: keep this page open.";
  if ((sign.firstChild?.data ?? "") !== words) sign.replaceChildren(...(locked ? [words, discard] : [words]));
  sign.dataset.waiting = answers.length;
}

// Whoever made them may never log in here again.
discard.addEventListener("click", () => {
  if (!confirm(`Discard ${count(lockedOut().filter(isAnswer).length)}? They will not count for anyone.`)) return;
  forget(lockedOut());
  hideBanner();
  update();
});

document.addEventListener("outbox:change", update);
addEventListener("storage", update);

document.addEventListener("outbox:news", ({ detail: { url, taps, news, isFromHere } }) => {
  const isHere = url === document.querySelector("[data-drill]")?.getAttribute("action");
  const locked = lockedOut().filter(isAnswer).length;
  if (news.kept.length) {
    const canLogIn = document.querySelector("a[href^='/login/']") && location.pathname !== "/login/";
    const next = new URLSearchParams({ next: location.pathname + location.search });
    const words = `Your login has ended or changed. Log in as before to save ${count(locked)}.`;
    // Someone else who has logged in here sees only the label.
    if (locked && (canLogIn || isFromHere)) showBanner(words, "Log in", () => location.assign(`/login/?${next}`));
  } else if (news.uncounted > (isHere && news.page && !news.isOver ? 1 : 0)) {
    // The current hand's page tells of one itself. This comes after any swap, which would hide it.
    setTimeout(showBanner, 0, `${count(news.uncounted)} could not be counted: the drill had moved on, or Upcard has changed.`);
  } else if (!waiting().length && taps.some(isAnswer) && /^\/(progress|mistakes|today)\/$/.test(location.pathname)) {
    // Its figures are from before these answers.
    if (document.getElementById("banner").hidden) location.reload();
  }
});

addEventListener("beforeunload", (event) => {
  if (waiting().some((tap) => isUnstored(tap) && (link.isDown || needsLogin(tap)))) event.preventDefault();
});

// By then a drill's own script has seen what is waiting.
document.addEventListener("DOMContentLoaded", () => {
  link.isDown = "kept" in document.documentElement.dataset;
  update();
  send();
  tidy();
});
