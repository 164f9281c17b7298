/** Opens the rules of templates/live/rules.html. Their pictures load only then. */

import { byId } from "../common/dom.js";

const opener = byId("rules-button");

opener.addEventListener("click", ({ detail: clicks }) => {
  const rules = document.querySelector(`template[data-rules="${opener.dataset.game}"]`);
  if (!(rules instanceof HTMLTemplateElement)) return;
  const dialog = /** @type {HTMLDialogElement} */ (rules.content.children[0].cloneNode(true));
  dialog.addEventListener("click", ({ target, detail }) => {
    if (target === dialog && detail < 2) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  // Closing gives the focus back, and a clicked button would keep the space bar from the game.
  if (clicks) opener.blur();
  document.body.append(dialog);
  dialog.showModal();
});
