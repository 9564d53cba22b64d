// The one banner, for what went wrong and the way on from it.

const banner = document.getElementById("banner");
export const bannerButton = banner.querySelector("button");

export function showBanner(words, action = "OK", onPress = hideBanner) {
  banner.querySelector("p").textContent = words;
  bannerButton.textContent = action;
  bannerButton.onclick = onPress;
  banner.hidden = false;
}

export function hideBanner() {
  banner.hidden = true;
}

// The words of a refusal's page, and its link if it has one.
export function readProblem(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const link = page.querySelector("[data-way-on]");
  return {
    words: page.querySelector("[data-problem]")?.textContent ?? "The server is not answering.",
    way: link && [link.textContent, () => location.assign(link.getAttribute("href"))],
  };
}
