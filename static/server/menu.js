/** Closes the header's menu on Escape, or on a touch elsewhere. */

const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".site-menu"));

document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !menu.contains(target)) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
