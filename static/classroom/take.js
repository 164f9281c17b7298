/** Lets a host keep the position that a game's page shows, to ask the class. */

import { ask } from "../common/dialog.js";
import { byId } from "../common/dom.js";
import { messageOf, postForJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";

const form = /** @type {HTMLFormElement} */ (byId("take-position"));

async function take() {
  const body = new FormData(form);
  body.set("start", document.querySelector("[data-seq]")?.getAttribute("data-seq") ?? "0");
  return postForJson(form.action, body).catch((error) => ({ error: messageOf(error) }));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { plan, error } = await take();
  if (error) return void ask(gettext("Not kept"), error, []);
  const text = gettext("“Your move” now offers it under “Taken from games”.");
  const answers = [{ label: gettext("Prepare the activity"), value: true }];
  if (await ask(gettext("Position kept"), text, answers)) location.assign(plan);
});
document.querySelector(".site-header nav")?.prepend(form);
form.hidden = false;
