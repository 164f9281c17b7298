/** The page of a game for two, which is templates/live/two_player.html. */

import { announce, byId, fill, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { mountTabs } from "../common/widgets.js";
import { mountConsent, mountInvite, mountRematch } from "./agreements.js";
import { listenForKeys, openPage } from "./page.js";
import { Playback } from "./playback.js";
import { isCancelled, withSides } from "./seating.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Page } from "./page.js" */
/** @import { Frame, Step } from "./protocol.js" */

/**
 * @template View, Legal
 * @typedef {object} Board
 * @property {(view: View) => void} show
 * @property {(view: View, manner: {haste: number, arrows?: boolean}) => Promise<void>} animate
 * @property {(legal: Legal | null) => void} offer
 * @property {(key: string) => boolean} press says whether the board used the key
 */

/**
 * @template View
 * @typedef {object} Game
 * @property {string[]} sides their names, by seat
 * @property {(view: View) => boolean} offersChoice whether a player has something to decide
 * @property {(step: Step<View>) => boolean} [stopsAt] whether a step is worth a click in a replay
 * @property {(step: Step<View>) => boolean} [holdsAt] whether a live step waits for the visitor
 * @property {(step: Step<View>) => number} [restAfter] milliseconds to dwell on a live step
 */

/** An agent's whole turn and the move before it arrive together, and need no hurry. */
const EASY_BACKLOG = 4;
const REPLAY_HASTE = 1.5;

/** @param {number} behind how many more steps wait to be shown */
const hasteAt = (behind) => 1 + Math.max(behind - EASY_BACKLOG, 0) / 2;

/** @param {Frame} frame */
function unplayedText(frame) {
  if (isCancelled(frame)) return gettext("Cancelled");
  return frame.status === "waiting" ? gettext("Waiting for a second player") : "";
}

/**
 * @template [View=any]
 * @template [Legal=any]
 * @template {Board<View, Legal>} [B=Board<View, Legal>]
 */
export class TwoPlayerPage {
  #isInputBlocked = false;
  #selectTab = mountTabs(byId("tabs"));
  /** Whether the page has scrolled to the panel by itself. */
  #isScrolled = false;

  /**
   * @param {B} board
   * @param {Game<View>} game
   */
  constructor(board, game) {
    /** @type {Page<Frame<View, Legal>>} */
    const { config, connection, log } = openPage();
    this.config = config;
    this.connection = connection;
    this.log = log;
    this.board = board;
    this.game = game;
    const isWatched = () => connection.frame?.players.every((player) => player.agent);
    /** @type {Playback<View>} */
    this.playback = new Playback(this, {
      show: (view) => board.show(view),
      animate: ({ view }, behind) =>
        board.animate(view, { haste: hasteAt(behind), arrows: isWatched() }),
      restAfter: (step, behind) => (game.restAfter?.(step) ?? 0) / hasteAt(behind),
      animateReplay: ({ view }, speed) => board.animate(view, { haste: REPLAY_HASTE * speed }),
      stopsAt: game.stopsAt,
      holdsAt: game.holdsAt,
      replayInterval: 900,
      longestQueue: 24,
    });
    this.playback.onChange(() => this.#offerActions());
    this.playback.onStep(() => connection.plays && this.revealGame());
    mountConsent(byId("consent"), connection);
    mountInvite(byId("invite"), connection, byId("terms").textContent ?? "");
    mountRematch(byId("rematch"), connection);
  }

  /** @returns {import("./seating.js").Seating} */
  get seating() {
    const { frame, soleSeat } = this.connection;
    const names = frame?.players.map(({ name }) => name) ?? [];
    return { names: withSides(names, this.game.sides), you: soleSeat };
  }

  /** Whether the position on show waits for this tab's action. */
  get isYourTurn() {
    return this.playback.current && this.connection.mayAct;
  }

  /** @param {boolean} blocked whether the board must take no action, as while the tutor warns */
  blockInput(blocked) {
    this.#isInputBlocked = blocked;
    this.playback.changed();
  }

  /**
   * @param {HTMLElement[]} cards by seat
   * @param {boolean} turned whether the visitor wants to look from the other side
   * @returns {number} the seat at the bottom
   */
  placeCards(cards, turned) {
    const seat = (this.connection.soleSeat ?? 0) ^ Number(turned);
    const [near, far] = cards.length > 1 ? [cards[seat], cards[1 - seat]] : cards;
    if (near.parentElement !== byId("near")) {
      byId("near").replaceChildren(near);
      fill(byId("far"), far);
    }
    return seat;
  }

  revealThinking() {
    this.#selectTab("thinking");
    // On a phone the panel is below the board, which stays in view.
    const panel = byId("tabs").getBoundingClientRect().top + scrollY;
    if (document.documentElement.scrollHeight > innerHeight) {
      scrollTo({ top: panel - byId("board").offsetHeight });
      this.#isScrolled = true;
    }
    byId("thinking").scrollTop = 0;
  }

  /** Undo the scrolling of `revealThinking`, which hides the players and the buttons. */
  revealGame() {
    if (this.#isScrolled) scrollTo({ top: 0 });
    this.#isScrolled = false;
  }

  /**
   * @param {object} actions
   * @param {() => Promise<void>} actions.hint
   * @param {() => void} actions.resign
   * @param {(key: string) => boolean} [actions.press] gets each key before the board does
   */
  mountControls({ hint, resign, press }) {
    const { connection, playback, board } = this;
    byId("hint").addEventListener("click", async () => {
      this.#selectTab("thinking");
      if (connection.frame?.hints) await hint();
      this.revealThinking();
    });
    byId("resign").addEventListener("click", resign);
    byId("review").addEventListener("click", () => playback.replay.goTo(Math.min(1, playback.seq)));
    listenForKeys(this, playback.replay, (key) => {
      if (key === "h") byId("hint").click();
      return key === "h" || press?.(key) || board.press(key);
    });
  }

  /**
   * The status line and the result, which screen readers hear too.
   * @param {object} words
   * @param {(view: View) => string} words.status
   * @param {(finished: Frame<View, Legal>) => string} words.outcome
   * @param {(finished: Frame<View, Legal>) => Child[]} words.result
   */
  mountStatus(words) {
    const [status, result] = ["status", "result"].map(byId);
    const redrawResult = redrawer(byId("result-text"));
    const { title } = document;
    let spoken = "";

    this.playback.onChange(() => {
      const { frame } = this.connection;
      const { view, current, seq } = this.playback;
      if (!frame || !view) return;
      const unplayed = unplayedText(frame);
      const [over, yours] = [current && frame.status === "finished" && !unplayed, this.isYourTurn];
      // A replay of a forfeit would otherwise end on somebody's turn.
      const isLast = frame.status === "finished" && seq === frame.seq;
      const text = over || isLast ? words.outcome(frame) : words.status(view);
      status.textContent = unplayed || text;
      status.classList.toggle("yours", yours);
      document.title = yours ? `● ${title}` : title;
      if ((yours || over) && spoken !== `${seq} ${text}`) {
        spoken = `${seq} ${text}`;
        announce(text);
      }
      result.hidden = !over;
      if (over) redrawResult(text, () => words.result(frame));
    });
  }

  #offerActions() {
    const { frame, you } = this.connection;
    const { view, replaying } = this.playback;
    const plays = you.seats.length > 0 && frame?.status === "playing";
    const decides = replaying ? view !== null && this.game.offersChoice(view) : this.isYourTurn;
    this.board.offer(frame && this.isYourTurn && !this.#isInputBlocked ? frame.legal : null);
    byId("hint").hidden = !plays && !(replaying && frame?.hints);
    byId("hint").toggleAttribute("disabled", !decides);
    byId("watching").hidden = you.seats.length > 0 || frame?.status !== "playing" || replaying;
    byId("resign").toggleAttribute("disabled", this.playback.held !== null);
    byId("resign").hidden = !plays || replaying;
  }
}
