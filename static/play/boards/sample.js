/** Draws each still board of a page: a game's sample, or the view that `data-view` names. */

import { readJson } from "../../common/dom.js";

for (const element of document.querySelectorAll(".board-sample")) {
  if (!(element instanceof HTMLElement)) continue;
  const { game: name, view } = element.dataset;
  import(`./${name}/board.js`).then((/** @type {import("./types.js").BoardModule} */ game) =>
    game.mount(element).show(view ? readJson(view) : game.SAMPLE),
  );
}
