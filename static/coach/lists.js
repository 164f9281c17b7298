/** The lists of errors and of saved positions. The address always holds the filter. */

import { announce, byId } from "../common/dom.js";
import { fetchPage } from "../common/fetch-json.js";
import { editNote, offerCopies, saveFrom } from "./keeping.js";

const form = /** @type {HTMLFormElement} */ (byId("filter"));
let requests = 0;

/** Only the results are replaced, so the field in use keeps the focus. */
async function refresh() {
  const request = (requests += 1);
  const fresh = await fetchPage(location.href).catch(() => null);
  if (request !== requests) return;
  // The page itself says why it is refused.
  if (!fresh || form.querySelector(".errorlist")) return location.reload();
  for (const part of document.querySelectorAll("[data-filtered]")) {
    part.replaceChildren(...(fresh.getElementById(part.id)?.childNodes ?? []));
  }
  announce(byId("count").textContent ?? "");
}

function filter() {
  if (!form.checkValidity()) return;
  const given = [...new FormData(form)].filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  history.replaceState(null, "", given.length ? `?${query}` : location.pathname);
  refresh();
}

form.addEventListener("change", filter);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  filter();
});
byId("results").addEventListener("click", async ({ target }) => {
  const control = target instanceof Element ? target.closest("button") : null;
  const { id, cubeless, action } = control?.closest("li")?.dataset ?? {};
  if (!control || !id) return;
  const subject = { id, cubeless: cubeless !== undefined, action };
  if (control.value === "copy") offerCopies(subject);
  else if (control.value === "save") saveFrom(control, subject);
  else if (await editNote(subject)) refresh();
});
