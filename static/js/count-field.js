// The buttons beside a count, which save looking for the minus on a phone's keyboard.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const field = document.getElementById("count");
  field.value = (Number(field.value.replace("−", "-")) || 0) + Number(button.dataset.step);
});
