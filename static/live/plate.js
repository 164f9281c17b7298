/** A seat's plate beside the board: its piece, its player and its clock. */

import { html, icon, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { soleSeat } from "./cast.js";
import { mountClock } from "./clock.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./protocol.js" */

/**
 * What a seat's plate says of its player.
 * @param {Connection} connection
 * @param {Frame} frame
 * @param {number} seat
 * @returns {{name: string, agent?: string | null, badge?: string}}
 */
function describePlayer(connection, frame, seat) {
  const { name, agent, open, present, allows_hints: allowsHints } = frame.players[seat];
  const playing = frame.status === "playing";
  const unnamed = name === gettext("Player %(number)s", { number: seat + 1 });
  const yours = soleSeat(connection) === seat;
  if (open) return { name: gettext("Open seat") };
  if (yours) return unnamed ? { name: gettext("You") } : { name, badge: gettext("you") };
  if (playing && !present) return { name, badge: gettext("away") };
  return {
    name,
    agent,
    badge: playing && allowsHints && !frame.hints ? gettext("asks for hints") : "",
  };
}

/** @param {ReturnType<typeof describePlayer>} player */
function drawPlayer({ name, agent, badge }) {
  return html(
    "strong",
    {},
    html("bdi", {}, name),
    agent && icon("agent"),
    badge && html("span", { class: "badge" }, badge),
  );
}

/** @param {string} colour the name of the piece's side */
export function drawPlatePiece(colour) {
  return html("span", { class: "plate-piece", role: "img", "aria-label": colour });
}

/**
 * @param {Connection} connection
 * @param {number} seat
 * @param {string} colour
 */
export function buildPlate(connection, seat, colour) {
  const [who, clock] = [html("span", { class: "plate-who" }), html("span")];
  const attributes = { class: `plate seat-${seat}`, "data-seat": seat };
  const element = html("div", attributes, drawPlatePiece(colour), who, clock);
  const redraw = redrawer(who);
  mountClock(clock, connection, seat);
  return {
    element,
    /**
     * @param {boolean} onTurn
     * @param {string} holdings such as the pip count
     */
    show(onTurn, holdings) {
      if (!connection.frame) return;
      const player = describePlayer(connection, connection.frame, seat);
      element.classList.toggle("on-turn", onTurn);
      redraw([player, holdings], () => [
        drawPlayer(player),
        html("span", { class: "plate-pips" }, holdings),
      ]);
    },
  };
}
