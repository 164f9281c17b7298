/** The worked step's position, under its old policy and under its improved one. */

import { byId, readJson } from "../../common/dom.js";
import { loadRunBoard } from "./boards.js";

/** @type {{game: string, view: unknown, moves: {action: string, policy: number, improved: number}[]}} */
const { game, view, moves } = readJson("step-numbers");
const { mount } = await loadRunBoard(game);

for (const name of /** @type {const} */ (["policy", "improved"])) {
  const board = mount(byId(`step-${name}`));
  const weighed = moves.map((move) => ({ ...move, details: { policy: move[name], q: 0 } }));
  board.show(view);
  board.overlay?.(weighed, "policy");
  // Without an overlay, the second board would only repeat the first.
  byId("step-boards").classList.toggle("kl-lone", !board.overlay);
}
