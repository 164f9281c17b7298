/** Forms marked with `data-confirm` ask before they are sent. */

import { ask } from "../site/dialog.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.confirm) return;
  event.preventDefault();
  const label = form.querySelector("button")?.textContent ?? "";
  if (await ask(label, form.dataset.confirm, [{ label, value: true }])) form.submit();
});
