// Picks cards in the page, so that quick taps are never lost to a slow connection.

const form = document.querySelector("[data-calculator]");
const { cards, upcard } = form.elements;
form.querySelector("[data-undo]").hidden = false;
form.querySelector("[data-show]").hidden = true;

form.addEventListener("click", (event) => {
  const key = event.target.closest(".keypad button, [data-undo]");
  if (!key) return;
  event.preventDefault();
  if (key.name === "add") cards.value = `${cards.value} ${key.value}`.trim();
  else if (key.name === "show") upcard.value = key.value;
  else cards.value = cards.value.replace(/\W*(10|\w)?[shdc]?\W*$/i, "");
  form.requestSubmit();
});
