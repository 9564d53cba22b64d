// Shows a countdown's cards one flash at a time. The server deals them and checks the answer.

const stage = document.querySelector("[data-flashes]");
const flashes = [...stage.querySelectorAll(".cards")];
const start = stage.querySelector("[data-start]");
const ask = document.querySelector("[data-ask]");
const settings = document.querySelector("[data-settings]");
const pace = Number(stage.dataset.flashes);
let shown = -1;
let timer;

function show(number) {
  shown = number;
  flashes.forEach((flash, at) => { flash.hidden = at !== number; });
}

function next() {
  show(shown + 1);
  if (shown < flashes.length) {
    timer = setTimeout(next, pace);
    return;
  }
  timer = undefined;
  stage.hidden = true;
  ask.hidden = false;
  if (stage.closest("form").elements.flashed) stage.closest("form").elements.flashed.value = "1";
  // On a phone, a keyboard would cover the buttons.
  if (matchMedia("(hover: hover)").matches) document.getElementById("count").focus();
}

stage.classList.add("one-at-a-time");
show(-1);
ask.hidden = true;
start.hidden = false;
start.focus({ preventScroll: true });

start.addEventListener("click", () => {
  start.hidden = true;
  if (settings) settings.hidden = true;
  timer = setTimeout(next, 500);
});

// Cards must not go by unseen, as when a call comes in.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden || timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  flashes.forEach((flash) => { flash.hidden = true; });
  start.textContent = "Go on";
  start.hidden = false;
});

if (settings) {
  settings.querySelector("button").hidden = true;
  settings.addEventListener("change", () => settings.requestSubmit());
}
