// Keeps the assignment form's summaries true while a teacher fills it in.

const picked = document.querySelector("[data-picked]");
const rules = document.querySelector("[data-rules]");
const nothingPicked = picked?.textContent;

function countCells() {
  const count = document.querySelectorAll("[name=cells]:checked").length;
  if (picked) picked.textContent = count ? `${count} picked` : nothingPicked;
}

// Categories and cells do not mix, apart from insurance, so choosing one clears the other.
const OTHERS = { cells: "[name=categories]:not([value=insurance])", categories: "[name=cells]" };

document.addEventListener("change", ({ target }) => {
  if (target.checked && target.name in OTHERS && target.value !== "insurance") {
    for (const box of document.querySelectorAll(OTHERS[target.name])) box.checked = false;
  }
  countCells();
});

rules?.addEventListener("change", () => {
  rules.querySelector("summary span").textContent = "Changed. The chart above still shows the earlier rules.";
});

countCells();
