/** Loads the board of whichever game a run learns, with its styles. */

import { loadBoard } from "../../live/load-board.js";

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
export async function loadRunBoard(game) {
  const folder = game === "backgammon" ? "play/backgammon" : `play/boards/${game}`;
  const { mount, shape, actionText = String } = await loadBoard(folder);
  return {
    mount(element) {
      element.style.setProperty("--shape", shape);
      const board = mount(element);
      board.configure?.({ tempo: 170 });
      return board;
    },
    actionText,
  };
}
