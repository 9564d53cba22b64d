// A page's address should name all that the page shows, so that it can be shared.

const address = new URL(location);
if (!address.searchParams.get("rules")) {
  address.searchParams.set("rules", document.querySelector("[data-rules]").dataset.rules);
  history.replaceState(null, "", address);
}

// The address moves on as a cell opens or cards are picked. New rules should come back to it.
const change = document.querySelector("a[data-change]");
change?.addEventListener("click", () => {
  const target = new URL(change.href);
  target.searchParams.set("next", location.pathname + location.search + location.hash);
  change.href = target;
});
