/** The page of `playground 2048 contest --watch`. */

import { byId, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { mount } from "./board.js";
import { mountScores } from "./panels.js";

/**
 * @typedef {import("./types.js").View & {round: number, round_limit: number, game: number,
 *   games: number, seed: string, valid: boolean, finished: boolean}} Round
 */

const SLIDE_MILLISECONDS = 45;

const board = mount(byId("board"));
const drawScores = mountScores(byId("scores"), {
  score: gettext("Points"),
  round: gettext("Round"),
  best: gettext("Best tile"),
});
const events = new EventSource("events");

/** @param {Round} round */
function banner({ over, finished, valid }) {
  if (finished) return over ? gettext("No moves left") : gettext("The game has ended");
  return valid ? "" : gettext("Invalid move");
}

events.addEventListener("message", ({ data }) => {
  /** @type {Round} */
  const round = JSON.parse(data);
  const { game, games, seed, round_limit: limit } = round;
  const facts = [
    gettext("Game %(game)s of %(games)s", { game, games }),
    limit && gettext("at most %(limit)s rounds", { limit: formatNumber(limit) }),
    gettext("seed %(seed)s", { seed }),
  ];
  board.animate(round, SLIDE_MILLISECONDS);
  drawScores(round);
  setText(byId("status"), facts.filter(Boolean).join(" · "));
  setText(byId("banner"), banner(round));
  byId("banner").hidden = !banner(round);
});
for (const ending of ["end", "error"]) {
  events.addEventListener(ending, () => {
    events.close();
    byId("ended").hidden = false;
  });
}
