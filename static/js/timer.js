// A timed hand's clock. It runs while the hand is on screen and stops at the tap. The server is
// told that time, and believes it within an allowance: see trainer/learning/clock.py.

const KEY = "upcard.clock";
const RETRY_MS = 1000;

// The hand last seen: its turn, when it appeared, and any answer. It outlasts a reload.
let seen = null;
let ticking;
let retrying;

function remember(value) {
  seen = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(value));
  } catch {
    // With no room, a reload makes the hand an unseen one, which costs no mark.
  }
}

function recall(turn) {
  try {
    return [JSON.parse(localStorage.getItem(KEY)), seen].find((each) => each?.turn === turn);
  } catch {
    return seen?.turn === turn ? seen : null;
  }
}

function send(form, values) {
  form.querySelector(".moves").classList.add("sent");
  htmx.ajax("post", form.getAttribute("action"), { source: form, values }).catch(() => {
    // It is sent again below, and the page's banner says so.
  });
}

function start(arrivedAt) {
  clearInterval(ticking);
  clearTimeout(retrying);
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  const form = clock.closest("form");
  const turn = form.elements.turn.value;
  const age = Number(clock.dataset.age) * 1000 + performance.now() - arrivedAt;
  form.classList.add("waiting");

  const before = recall(turn);
  if (!before && document.hidden) {
    document.addEventListener("visibilitychange", () => start(arrivedAt), { once: true });
    return;
  }
  if (!before && age > clock.dataset.patience * 1000) {
    form.querySelector(".ask").textContent = "That hand was held up. Dealing another…";
    send(form, { move: "unseen" });
    return;
  }
  remember(before ?? { turn, at: Date.now() });
  form.classList.remove("covered", "waiting");
  if (seen.answer) send(form, seen.answer);
  else run(form, clock);
}

const limitOf = (form) => form.querySelector(".clock progress").max * 1000;
const shownFor = (form) => Math.min(Math.max(Date.now() - seen.at, 0), limitOf(form));

function run(form, clock) {
  const tick = () => {
    const left = (limitOf(form) - shownFor(form)) / 1000;
    clock.querySelector("progress").value = left;
    clock.querySelector("[role=timer]").textContent = `${Math.ceil(left)} s`;
    if (left === 0) send(form, { move: "" });
  };
  ticking = setInterval(tick, 50);
  tick();
}

// Whatever sends the form again, it is the first answer that goes, with the time of its tap.
document.addEventListener("htmx:configRequest", ({ detail: { elt: form, parameters } }) => {
  if (!form.elements?.waited || parameters.move === "unseen") return;
  clearInterval(ticking);
  if (!seen.answer) {
    const shown = shownFor(form);
    const move = shown < limitOf(form) ? parameters.move : "";
    remember({ ...seen, answer: { move, answer: parameters.answer ?? "", shown } });
  }
  Object.assign(parameters, seen.answer);
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (!form.elements?.waited) return;
  const values = { move: requestConfig.parameters.move };
  clearTimeout(retrying);
  xhr.addEventListener("loadend", () => {
    const isPassing = xhr.status === 0 || xhr.status === 429 || xhr.status >= 500;
    if (isPassing && form.isConnected) retrying = setTimeout(send, RETRY_MS, form, values);
  });
});

document.addEventListener("htmx:afterSwap", () => {
  // The server has dealt with the answer. If the same hand is back, it was refused, and the time
  // spent waiting for that was not the student's.
  if (seen?.answer) remember({ turn: seen.turn, at: Date.now() - seen.answer.shown });
});
document.addEventListener("htmx:afterSettle", () => start(performance.now()));
start(performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
