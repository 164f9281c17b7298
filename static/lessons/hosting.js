/** The console's list of lessons. A request starts one, so that the page keeps its full screen. */

import { byId, setText } from "../common/dom.js";
import { messageOf, postForJson } from "../common/fetch-json.js";

const form = /** @type {HTMLFormElement} */ (byId("lesson-list"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const lesson = event.submitter?.getAttribute("value") ?? "";
  form.inert = true;
  const started = postForJson(form.action, new URLSearchParams({ lesson }));
  const error = await started.then(() => "", messageOf);
  setText(byId("lesson-error"), error);
  if (!error) byId("close-panel").click();
  form.inert = false;
});
