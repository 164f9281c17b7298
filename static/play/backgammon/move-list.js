/** Backgammon's move list: games, rolls, plays and cube actions. */

import { listMoves, moveButton } from "../../live/move-list.js";
import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { actionText, castOf, diceText, gameResultText } from "./wording.js";

/** @import { LogEntry } from "../../live/protocol.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Connection, StepLog } from "./types.js" */

/**
 * @param {HTMLElement} element which scrolls
 * @param {{connection: Connection, log: StepLog, presenter: Presenter}} page
 */
export function mountMoveList(element, { connection, log, presenter }) {
  let games = 0;
  let dice = "";

  /** @param {LogEntry} entry */
  function draw(entry) {
    const { actor, action, milestone } = entry;
    const [verb, rest] = action.split(" ");
    if (actor < 0) dice = diceText(rest.split("-").map(Number));
    if (verb === "opening")
      return [html("h3", {}, gettext("Game %(number)s", { number: (games += 1) }))];
    if (actor < 0 || verb === "roll") return [];
    const roll = verb === "move" && html("b", {}, dice);
    const text = html(roll ? "span" : "em", {}, actionText(entry));
    const cell = moveButton(presenter, entry, roll, text);
    if (!milestone) return [cell];
    const result = gameResultText(milestone, castOf(connection));
    return [cell, html("p", {}, `${result} · ${milestone.score.join("–")}`)];
  }

  /**
   * A game from a set-up position has no opening roll, and may start with its dice thrown.
   * @param {LogEntry} entry the first
   */
  async function startFromPosition({ actor }) {
    if (actor < 0) return;
    const first = await log.view(0).catch(() => null);
    games = 1;
    dice = first?.dice ? diceText(first.dice) : "";
  }

  listMoves(element, { log, presenter }, draw, startFromPosition);
}
