/** Draws the home page's small boards, and fetches them only once they are about to be seen. */

import { html } from "../../common/dom.js";

/** @param {HTMLElement} element */
async function draw(element) {
  const folder = element.dataset.board;
  const styles = html("link", { rel: "stylesheet", href: `${folder}/board.css` });
  const styled = new Promise((resolve) => styles.addEventListener("load", resolve));
  document.head.append(styles);
  /** @type {import("./types.js").BoardModule} */
  const game = await import(`${folder}/board.js`);
  await styled;
  game.mount(element).show(game.SAMPLE);
}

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
document.querySelectorAll("[data-board]").forEach((element) => observer.observe(element));
