/** A season's page. It keeps itself up to date, and shows times in the browser's time zone. */

import { askText } from "../common/dialog.js";
import { fetchOwnPage } from "../common/fetch-json.js";
import { formatMoment } from "../common/figures.js";
import { gettext } from "../common/i18n.js";
import "./forms.js";

const REFRESH_MILLISECONDS = 3000;
const MINUTE = 60000;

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

/** @param {HTMLElement} time */
function dateOf(time) {
  return new Date(1000 * Number(time.dataset.at));
}

/** @param {ParentNode} within */
function showTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = formatMoment(dateOf(time));
  }
}

for (const time of document.querySelectorAll("time")) {
  const date = dateOf(time);
  const input = document.querySelector(`input[name="${time.dataset.field}"]`);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  const value = local.toISOString().slice(0, "2000-01-01T00:00".length);
  if (input instanceof HTMLInputElement) input.value = value;
}
showTimes(document);
