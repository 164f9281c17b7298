/** The two players of a game, and how it ended for them. */

import { gettext } from "../common/i18n.js";

/** @import { Frame } from "./protocol.js" */

/** @typedef {{names: string[], you: number | null}} Seating `you` is the visitor's only seat */

/**
 * Two players of one name are told apart by their sides.
 * @param {string[]} names
 * @param {string[]} sides
 */
export function withSides(names, sides) {
  return names.map((name, seat) => (name === names[1 - seat] ? `${name} (${sides[seat]})` : name));
}

/**
 * Whether the game has ended before anyone accepted its invitation.
 * @param {Frame} frame
 */
export function isCancelled({ status, players }) {
  return status === "finished" && players.some((player) => player.open);
}

/**
 * @param {NonNullable<Frame["forfeit"]>} forfeit
 * @param {Seating} seating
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

/**
 * @param {number | null | undefined} winner
 * @param {Frame["forfeit"] | undefined} forfeit
 * @param {Seating} seating
 */
export function winnerText(winner, forfeit, { names, you }) {
  if (typeof winner !== "number") return forfeit ? gettext("No winner") : gettext("It is a draw");
  return winner === you ? gettext("You win!") : gettext("%(name)s wins", { name: names[winner] });
}

/**
 * A point for a win and half for a draw, in a game that has no other score.
 * @type {NonNullable<import("./board.js").BoardDescriptor["scoresOf"]>}
 */
export const scoresOf = ({ winner, view }) => {
  const isDrawn = view?.ending?.winner === null;
  return [0, 1].map((seat) => (isDrawn ? 0.5 : Number(winner === seat)));
};
