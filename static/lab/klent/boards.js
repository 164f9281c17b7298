/** Loads the board of whichever game a run learns, with its styles. */

import { html } from "../../common/dom.js";

/** @import { GridBoard } from "../../play/boards/types.js" */

/**
 * @typedef {Pick<GridBoard, "show" | "animate"> & Partial<Pick<GridBoard, "overlay">>} Board
 *
 * @typedef {object} BoardModule
 * @property {(element: HTMLElement) => Board} mount
 * @property {(action: string) => string} actionText
 */

/**
 * @param {string} game
 * @returns {Promise<BoardModule>}
 */
export async function loadBoard(game) {
  const folder = game === "backgammon" ? "../../play/backgammon" : `../../play/boards/${game}`;
  const href = new URL(`${folder}/board.css`, import.meta.url).href;
  const link = document.head.appendChild(html("link", { rel: "stylesheet", href }));
  const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
  const [module] = await Promise.all([import(`${folder}/board.js`), styled]);
  if (game !== "backgammon") return { actionText: String, ...module };
  return {
    mount(element) {
      const board = module.mount(element, () => {});
      board.configure({ tempo: 170 });
      return board;
    },
    actionText: (action) => action.replace(/^move /, ""),
  };
}
