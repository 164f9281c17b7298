/** Draws each still board of a page: a game's sample, or the view that `data-view` names. */

import { readJson } from "../../common/dom.js";
import { loadBoard } from "../../live/load-board.js";

/** @param {HTMLElement} element */
async function draw(element) {
  const { sample: folder = "", view } = element.dataset;
  /** @type {import("./types.js").BoardGame} */
  const game = await loadBoard(folder);
  game.mount(element).show(view ? readJson(view) : game.sample);
}

// Those marked `data-lazy` are fetched only once they are about to be seen.
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement)) continue;
      observer.unobserve(target);
      draw(target);
    }
  },
  { rootMargin: "150px" },
);
for (const element of document.querySelectorAll("[data-sample]")) {
  if (element.matches("[data-lazy]")) observer.observe(element);
  else if (element instanceof HTMLElement) draw(element);
}
