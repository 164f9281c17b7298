/** A season's page. It keeps itself up to date, and shows times in the browser's time zone. */

import { askText } from "../common/dialog.js";
import { fetchOwnPage } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import "./forms.js";
import { fillTime, showTimes } from "./times.js";

const REFRESH_MILLISECONDS = 3000;

/** @type {Map<string, string>} What each part last said; its forms' keys change every time. */
const said = new Map();

/** @param {Element} fresh */
function replacePart(fresh) {
  const old = document.getElementById(fresh.id);
  if (!old || said.get(fresh.id) === fresh.textContent) return;
  said.set(fresh.id, fresh.textContent ?? "");
  const opened = [...old.querySelectorAll("details[open]")].map(({ id }) => id);
  for (const details of fresh.querySelectorAll("details")) {
    details.open = opened.includes(details.id);
  }
  showTimes(fresh);
  old.replaceWith(fresh);
}

async function refresh() {
  const page = document.hidden ? null : await fetchOwnPage().catch(() => null);
  // An open dialog is about to send a form, which must stay on the page until then.
  if (!document.querySelector("dialog[open]")) {
    page?.querySelectorAll("[data-refreshes]").forEach(replacePart);
  }
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { askName } = form.dataset;
  if (askName === undefined) return;
  event.preventDefault();
  const name = await askText(gettext("Rename the team"), "", { value: askName, maxlength: 40 });
  /** @type {HTMLInputElement} */ (form.elements.namedItem("name")).value = name ?? "";
  if (name) form.submit();
});
setTimeout(refresh, REFRESH_MILLISECONDS);

for (const time of document.querySelectorAll("time")) {
  const input = document.querySelector(`input[name="${time.dataset.field}"]`);
  if (input instanceof HTMLInputElement) fillTime(input, time);
}
showTimes(document);
