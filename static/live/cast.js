/** The two players of a game, in words. */

import { gettext } from "../common/i18n.js";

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
  if (reason === "stopped") return gettext("The host stopped the game");
  if (reason === "awarded") return gettext("The host awarded the game");
  if (reason === "time") {
    return yours ? gettext("You ran out of time") : gettext("%(name)s ran out of time", { name });
  }
  return yours ? gettext("You resigned") : gettext("%(name)s resigned", { name });
}

/** @param {Frame["forfeit"]} forfeit of a game that nobody has won */
export function noWinnerText(forfeit) {
  return forfeit ? gettext("No winner") : gettext("It is a draw");
}
