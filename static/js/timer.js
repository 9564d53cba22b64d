// Shows an exam hand's time running down. The server keeps the real clock.

let ticking;

function start() {
  clearInterval(ticking);
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  const end = Date.now() + clock.dataset.secondsLeft * 1000;
  const form = clock.closest("form");

  ticking = setInterval(() => {
    const left = Math.max(end - Date.now(), 0) / 1000;
    clock.querySelector("progress").value = left;
    clock.querySelector("[role=timer]").textContent = `${Math.ceil(left)} s`;
    // A hidden tab would run through the whole exam with no one looking.
    if (left > 0 || document.hidden) return;
    clearInterval(ticking);
    htmx.ajax("post", form.action, { source: form, values: { move: "" } });
  }, 100);
}

start();
document.addEventListener("htmx:afterSettle", start);
