/** Backgammon's move list: games, rolls, plays and cube actions. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { listMoves, moveButton } from "../../live/move-list.js";
import { actionText, diceText, gameResultText } from "./wording.js";

/** @import { LogEntry } from "../../live/protocol.js" */
/** @import { Page } from "./board.js" */

/**
 * @param {HTMLElement} element which scrolls
 * @param {Page} page
 */
export function mountMoveList(element, page) {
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
    const cell = moveButton(page.playback, entry, roll, text);
    if (!milestone) return [cell];
    const result = gameResultText(milestone, page.seating);
    return [cell, html("p", {}, `${result} · ${milestone.score.join("–")}`)];
  }

  /**
   * A game from a set-up position has no opening roll, and may start with its dice thrown.
   * @param {LogEntry} entry the first
   */
  async function startFromPosition({ actor }) {
    if (actor < 0) return;
    const first = await page.log.view(0).catch(() => null);
    games = 1;
    dice = first?.dice ? diceText(first.dice) : "";
  }

  listMoves(element, page, draw, startFromPosition);
}
