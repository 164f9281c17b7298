/** Opens the rules of templates/live/rules.html. Their pictures load only then. */

import { byId } from "../common/dom.js";

const { content } = /** @type {HTMLTemplateElement} */ (byId("rules"));
const dialog = /** @type {HTMLDialogElement} */ (content.firstElementChild);

byId("rules-button").addEventListener("click", ({ detail: clicks }) => {
  // Closing gives the focus back, and a clicked button would keep the space bar from the game.
  if (clicks) byId("rules-button").blur();
  document.body.append(dialog);
  dialog.showModal();
});
dialog.addEventListener("click", ({ target, detail: clicks }) => {
  if (target === dialog && clicks < 2) dialog.close();
});
dialog.addEventListener("close", () => dialog.remove());
