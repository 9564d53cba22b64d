// A grid holds hundreds of links or checkboxes. Each of its tables is one stop for the Tab key,
// and the arrow keys move within it.

const CONTROLS = "td a, td input";
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

document.addEventListener("focusin", ({ target }) => {
  const table = target.closest(".chart-grid table");
  for (const control of table?.querySelectorAll(CONTROLS) ?? []) {
    control.tabIndex = control === target ? 0 : -1;
  }
});

document.addEventListener("keydown", (event) => {
  const cell = event.target.closest(".chart-grid td");
  if (!cell || !(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const { rows } = cell.closest("table");
  for (let steps = 1; ; steps++) {
    const row = rows[cell.parentElement.rowIndex + steps * down];
    const next = row?.cells[cell.cellIndex + steps * across];
    const control = next?.querySelector(CONTROLS);
    if (!next || control) return control?.focus();
  }
});
