// Shows a sprint's time running down. The server keeps the clock that counts.

const endOf = new WeakMap();

setInterval(() => {
  const clock = document.querySelector("[data-sprint]");
  if (!clock) return;
  if (!endOf.has(clock)) endOf.set(clock, performance.now() + clock.dataset.sprint * 1000);
  const left = Math.ceil((endOf.get(clock) - performance.now()) / 1000);
  clock.textContent = left > 0 ? `${left} s left` : "Time! Answer this last one";
}, 100);
