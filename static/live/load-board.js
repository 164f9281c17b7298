import { loadStyles } from "../common/styles.js";

/**
 * Load any game's board, and its styles unless the page has them.
 * @param {string} address a folder under static/, such as "play/boards/go". Where one module draws many games,
 *   the game's name follows a #.
 * @returns {Promise<any>} its descriptor; see board.d.ts
 */
export async function loadBoard(address) {
  const [folder, game] = address.split("#");
  const styled = loadStyles(`${folder}/board.css`);
  const [module] = await Promise.all([import(`../${folder}/board.js`), styled]);
  return game ? module.describe(game) : module.default;
}
