/** Forms and buttons with `data-confirm` ask first. A `zone` field gets the time zone. */

import { confirmed } from "../common/dialog.js";

document.addEventListener("submit", async (event) => {
  const [form, { submitter }] = [/** @type {HTMLFormElement} */ (event.target), event];
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (!question) return;
  event.preventDefault();
  const label = (submitter ?? form.querySelector("button"))?.textContent ?? "";
  if (await confirmed(label, question, label)) form.submit();
});

for (const input of document.querySelectorAll("input")) {
  if (input.name === "zone") input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
