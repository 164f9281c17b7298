/** The host's own moves after taking over, and the bot's word on them. */

import { listenForSwipes } from "../../../common/input.js";
import { gettext } from "../../../common/i18n.js";
import { directionName } from "../art.js";
import { isDirection, slide } from "../slide.js";

/** @import { Direction } from "../types.js" */
/** @import { Connection, ShowFrame } from "./types.js" */

export class Hand {
  /** Whether the bot had the last move in mind too, or what else. */
  verdict = "";
  /** Whether the bot's opinion of this position has been asked for. */
  hinted = false;
  #unanswered = 0;
  #connection;
  #lane;
  /** @type {ShowFrame["players"][0] | null} */
  #before = null;

  /**
   * @param {Connection} connection
   * @param {ReturnType<typeof import("./lane.js").makeLane>} lane
   */
  constructor(connection, lane) {
    this.#connection = connection;
    this.#lane = lane;
    connection.on("frame", (frame) => this.#follow(frame));
    listenForSwipes(lane.boardElement, (direction) => this.slide(direction));
  }

  get plays() {
    return Boolean(this.#connection.you.host && this.#connection.frame?.by_hand);
  }

  /**
   * @param {Direction} direction
   * @param {boolean} [isHeld] a held key moves no faster than the server answers
   */
  async slide(direction, isHeld) {
    const { frame, state } = this.#connection;
    const isPlayable = this.#lane.boardElement.classList.contains("playable");
    if (!frame || !isPlayable || state !== "open" || (isHeld && this.#unanswered)) return;
    if (!slide(frame.players[0].view.cells, direction)) this.#lane.board.nudge(direction);
    this.#unanswered += 1;
    await this.#connection.command("slide", direction);
    this.#unanswered -= 1;
  }

  /** @param {ShowFrame} frame */
  #follow({ by_hand: byHand, players: [now] }) {
    const before = this.#before;
    this.#before = byHand ? now : null;
    if (now.view.moves === before?.view.moves) return;
    [this.verdict, this.hinted] = ["", false];
    const wanted = before?.decision?.action;
    if (!isDirection(wanted) || now.view.moves !== Number(before?.view.moves) + 1) return;
    this.verdict =
      wanted === now.view.last?.action
        ? gettext("The bot agrees.")
        : gettext("The bot’s choice was: %(direction)s", { direction: directionName(wanted) });
  }
}
