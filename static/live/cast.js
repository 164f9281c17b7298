/** The two players of a game, in words. */

import { html, icon } from "../site/dom.js";
import { gettext } from "../site/i18n.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./protocol.js" */

/** @typedef {{names: string[], you: number | null}} Cast `you` is the visitor's only seat */

/** @param {Connection} connection */
export function soleSeat({ you }) {
  return you.seats.length === 1 ? you.seats[0] : null;
}

/**
 * @param {NonNullable<Frame["forfeit"]>} forfeit
 * @param {Cast} cast
 */
export function forfeitText({ seat, reason }, { names, you }) {
  const [name, yours] = [names[seat], seat === you];
  if (reason === "time") {
    return yours ? gettext("You ran out of time") : gettext("%(name)s ran out of time", { name });
  }
  return yours ? gettext("You forfeited") : gettext("%(name)s forfeited", { name });
}

/**
 * What a seat's plate says of its player.
 * @param {Connection} connection
 * @param {Frame} frame
 * @param {number} seat
 * @returns {{name: string, agent?: string | null, badge?: string}}
 */
export function describePlayer(connection, frame, seat) {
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
export function drawPlayer({ name, agent, badge }) {
  return html(
    "strong",
    {},
    html("bdi", {}, name),
    agent && icon("agent"),
    badge && html("span", { class: "badge" }, badge),
  );
}
