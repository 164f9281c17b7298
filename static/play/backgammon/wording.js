/** The game in words. */

import { gettext, ngettext } from "../../common/i18n.js";
import { winnerText, withSides } from "../../live/seating.js";
import { decider } from "./position.js";

/** @import { LogEntry } from "../../live/protocol.js" */
/** @import { Frame, GameResult, View } from "./types.js" */

/** @typedef {import("../../live/seating.js").Seating} Seating */

/** @param {number} seat */
export function colourName(seat) {
  return seat ? gettext("Red") : gettext("White");
}

/** @param {string[]} names */
export function distinctNames(names) {
  return withSides(names, [0, 1].map(colourName));
}

/** @param {number} count */
export function pointsText(count) {
  return ngettext("%(count)s point", "%(count)s points", count);
}

/** @param {number} size */
export function sizeText(size) {
  return [gettext("Single game"), gettext("Gammon"), gettext("Backgammon")][size - 1];
}

/** @param {number[]} dice */
export function diceText(dice) {
  return `${Math.max(...dice)}-${Math.min(...dice)}`;
}

/**
 * What is on offer to the seat that must answer, or "".
 * @param {View} view
 */
export function offerText({ phase, cube, resignation }) {
  const value = 2 * (cube ?? 1);
  if (phase === "doubled") return gettext("Doubled to %(value)s", { value });
  if (phase === "beavered") return gettext("Beavered to %(value)s", { value });
  if (!resignation) return "";
  const offer = { size: sizeText(resignation), points: pointsText(resignation * (cube ?? 1)) };
  return gettext("Resigns: %(size)s, %(points)s", offer);
}

/**
 * An action as a move list shows it.
 * @param {Pick<LogEntry, "action" | "label">} entry
 */
export function actionText({ action, label }) {
  if (action.startsWith("move")) return label || gettext("No move");
  const texts = {
    roll: gettext("Rolls"),
    double: gettext("Doubles"),
    take: gettext("Takes"),
    pass: gettext("Passes"),
    beaver: gettext("Beavers"),
    accept: gettext("Accepts"),
    reject: gettext("Rejects"),
    "resign single": gettext("Resigns"),
    "resign gammon": gettext("Resigns a gammon"),
    "resign backgammon": gettext("Resigns a backgammon"),
  };
  return texts[/** @type {keyof typeof texts} */ (action)] ?? label;
}

/**
 * @param {GameResult} result
 * @param {Seating} seating
 */
export function gameResultText({ winner, points, size, ending }, { names, you }) {
  const values = { name: names[winner], points: pointsText(points) };
  const how = {
    bearoff: sizeText(size),
    pass: gettext("Double passed"),
    resignation: gettext("Resignation"),
  }[ending];
  const who =
    winner === you
      ? gettext("You win %(points)s", values)
      : gettext("%(name)s wins %(points)s", values);
  return `${who} · ${how}`;
}

/**
 * @param {Frame} frame a finished one
 * @param {Seating} seating
 */
export function outcomeText({ outcome, forfeit, view }, seating) {
  const winner = outcome?.winner ?? null;
  if (winner === null || !view.length) return winnerText(winner, forfeit, seating);
  if (winner === seating.you) return gettext("You win the match!");
  return gettext("%(name)s wins the match", { name: seating.names[winner] });
}

/**
 * Who must do what in this view.
 * @param {View} view
 * @param {Seating} seating
 */
export function statusText(view, seating) {
  if (view.result) return gameResultText(view.result, seating);
  if (view.phase === "opening") return gettext("The higher die starts");
  const seat = decider(view) ?? view.turn;
  const values = { name: seating.names[seat], dice: view.dice ? diceText(view.dice) : "" };
  const yours = seat === seating.you;
  switch (view.phase) {
    case "move":
      return yours
        ? gettext("You have %(dice)s to play", values)
        : gettext("%(name)s to play %(dice)s", values);
    case "doubled":
    case "beavered":
      return yours ? gettext("Take or pass?") : gettext("%(name)s to take or pass", values);
    case "resigned":
      return yours
        ? gettext("Accept the resignation?")
        : gettext("%(name)s to answer the resignation", values);
    default:
      return yours ? gettext("Your turn to roll") : gettext("%(name)s to roll", values);
  }
}
