/** Cheers a first 2048 and each larger tile, without getting in the way of the next move. */

import { announce } from "../../common/announce.js";
import { gettext } from "../../common/i18n.js";
import { tileText } from "./tile.js";

/** @import { Connection } from "./types.js" */

const GOAL = 2048;
const SHOWN_MILLISECONDS = 3500;

/**
 * @param {HTMLElement} element
 * @param {Connection} connection
 */
export function mountMilestones(element, connection) {
  /** @type {number | null} */
  let largest = null;
  let timer = 0;
  connection.on("frame", ({ view: { best }, players }) => {
    const before = largest ?? best;
    largest = Math.max(before, best);
    if (best <= before || best < GOAL || players[0].stand_in) return;
    element.textContent = gettext("You made %(tile)s! Play on.", { tile: tileText(best) });
    element.hidden = false;
    announce(element.textContent);
    clearTimeout(timer);
    timer = setTimeout(() => (element.hidden = true), SHOWN_MILLISECONDS);
  });
}
