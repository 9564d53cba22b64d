// Keys for any form with `.moves`. A key presses the enabled button whose aria-keyshortcuts names it.

import { openPopover } from "./popovers.js";

const isSettling = (form) => {
  const moves = form.querySelector(".moves");
  return moves !== null && getComputedStyle(moves).pointerEvents === "none";
};

const isTyping = (element) =>
  element.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=number])");

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  // A held Enter would press the focused button again on every new hand.
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  // With a menu open over the table, the hand is not in view.
  if (event.repeat || openPopover() || document.querySelector(".menu-button[open]")) return;

  const key = event.key?.toUpperCase();
  const button = [...document.querySelectorAll("button[aria-keyshortcuts]:enabled")].find(
    (candidate) => candidate.getAttribute("aria-keyshortcuts") === key,
  );
  if (!button) return;
  event.preventDefault();
  button.click();
});

document.addEventListener(
  "submit",
  (event) => {
    if (!isSettling(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// htmx keeps the focus on a button with the same id. Where that one is now disabled or gone,
// a keyboard user would be thrown back to the top of the page.
let hadFocus = false;

for (const swap of ["htmx:beforeSwap", "hand:beforeSwap"]) {
  document.addEventListener(swap, () => {
    hadFocus = document.activeElement.matches(":is(.moves, .prompt) :focus-visible");
  });
}

document.addEventListener("htmx:afterSettle", () => {
  const onward = document.querySelector("#hand [data-onward]");
  // Someone who plays by letters has the focus nowhere, and wants the next drill as much.
  if (onward) onward.focus({ preventScroll: true });
  else if (hadFocus && !document.activeElement.matches(".moves :enabled, .prompt :enabled")) {
    document.querySelector(".moves :enabled, [data-onward]")?.focus();
  }
});
