// Stands in for the `popover` attribute, which Safari lacks before 17.

const isNative = "popover" in HTMLElement.prototype;

export const openPopover = () => document.querySelector(isNative ? ":popover-open" : "[popover].is-open");

if (!isNative) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    const named = button && document.getElementById(button.getAttribute("popovertarget"));
    const open = openPopover();
    if (button || !open?.contains(target)) open?.classList.remove("is-open");
    if (named && named !== open && button.getAttribute("popovertargetaction") !== "hide") named.classList.add("is-open");
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") openPopover()?.classList.remove("is-open");
  });
}
