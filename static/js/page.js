// What every page needs: the time zone, the error banner, announcements and small aids.

const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `upcard_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

const banner = document.getElementById("banner");
const bannerButton = banner.querySelector("button");

function showBanner(words, action, onPress) {
  banner.querySelector("p").textContent = words;
  bannerButton.textContent = action;
  bannerButton.onclick = onPress;
  banner.hidden = false;
}

// Sending again is safe: a post names its turn, so one that did arrive is not counted twice.
function offerRetry(words, { elt, requestConfig }) {
  const { verb, path, formData } = requestConfig;
  showBanner(words, "Retry", () => {
    banner.hidden = true;
    if (elt.isConnected) htmx.ajax(verb, path, { source: elt, values: formData });
  });
  if (verb !== "get") bannerButton.focus();
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    offerRetry("Upcard cannot be reached. Nothing is lost.", detail);
  });
}

document.addEventListener("htmx:responseError", ({ detail }) => {
  const { status, responseText } = detail.xhr;
  const page = new DOMParser().parseFromString(responseText, "text/html");
  const words = page.querySelector("[data-problem]")?.textContent ?? "The server is not answering.";
  if (status >= 500 || status === 429) offerRetry(words, detail);
  else showBanner(words, "Reload", () => location.reload());
});

// A live region only speaks if it was there from the start, so fragments hand it their words.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  banner.hidden = true;
  const parts = [...target.querySelectorAll("[data-announce]")];
  if (!parts.length) return;
  const words = parts.map((part) => part.dataset.announce || part.textContent).join(" ");
  document.getElementById("announcer").textContent = words.replace(/\s+/g, " ").trim();
});

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// A new password is typed only once, so it can be looked at.
for (const field of document.querySelectorAll("input[autocomplete=new-password]")) {
  const label = Object.assign(document.createElement("label"), { className: "check small" });
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  box.addEventListener("change", () => (field.type = box.checked ? "text" : "password"));
  label.append(box, "Show what I type");
  field.after(label);
}
