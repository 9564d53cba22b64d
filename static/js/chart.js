// Opens a cell's explanation over the chart, where a link alone would load the page again.

const chart = document.querySelector("[data-chart]");
const sheet = document.getElementById("sheet");

function mark(cell, address) {
  chart.querySelector(".marked")?.classList.remove("marked");
  cell?.classList.add("marked");
  history.replaceState(null, "", address);
}

function close() {
  const link = sheet.querySelector("[data-close]");
  if (!link) return;
  chart.querySelector(".marked a").focus({ preventScroll: true });
  mark(null, link.pathname + link.search);
  sheet.replaceChildren();
}

chart.addEventListener("click", (event) => {
  const link = event.target.closest("td a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("get", link.pathname + link.search, { source: sheet });
});

sheet.addEventListener("htmx:afterSwap", () => {
  const opened = sheet.querySelector("[data-opened]");
  const cell = document.getElementById(opened.dataset.opened);
  mark(cell, cell.querySelector("a").href);
  opened.focus({ preventScroll: true });
  const [above, below] = [cell, opened].map((each) => each.getBoundingClientRect());
  const covered = above.bottom + 8 - below.top;
  if (covered > 0 && above.right > below.left && above.left < below.right) scrollBy(0, covered);
});

sheet.addEventListener("click", (event) => {
  if (!event.target.closest("[data-close]")) return;
  event.preventDefault();
  close();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
