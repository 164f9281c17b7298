/** The cards on which a game and a match end, and the moment of winning. */

import { byId, fill, html, icon, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { forfeitText, isCancelled } from "../../live/seating.js";
import { characters, drawSpeech } from "./characters.js";
import { drawHighlights } from "./highlights.js";
import { gameResultText, outcomeText, pointsText } from "./wording.js";

/** @import { Sound } from "../../common/sound.js" */
/** @import { Page } from "./board.js" */
/** @import { Frame, GameResult, Step } from "./types.js" */

/** With the next opening roll, this fits into timekeeper.py's RESULT_SECONDS. */
const COUNTDOWN_SECONDS = 7;
const CONFETTI = { game: 24, match: 70, milliseconds: 3200 };

/** @param {GameResult} result */
function meaningText({ size, ending }) {
  if (ending !== "bearoff" || size === 1) return "";
  return size === 2
    ? gettext("A gammon counts twice: the loser had no checker off.")
    : gettext("A backgammon counts three times: the loser had none off, and one still far back.");
}

/**
 * @param {Page} page
 * @param {{title: string, winner: number | null, scores: number[], lines: string[]}} ending
 */
function drawEnding({ connection, seating }, { title, winner, scores, lines }) {
  const seats = seating.you === 1 ? [1, 0] : [0, 1];
  const [left, right] = seats.map((seat) =>
    html("span", { class: `swatch seat-${seat}` }, String(scores[seat])),
  );
  const isWon = winner !== null && connection.you.seats.includes(winner);
  const speaker = seating.you === null ? winner : 1 - seating.you;
  const character = speaker !== null && winner !== null && characters[speaker];
  return [
    html("h2", { class: isWon && "won" }, isWon && icon("cup"), title),
    html("p", { class: "final-score" }, left, "–", right),
    html("p", { class: "muted small" }, lines.filter(Boolean).join(". ")),
    character && drawSpeech(character, speaker === winner ? "won" : "lost"),
  ];
}

/**
 * @param {Page} page
 * @param {Frame} frame a finished one
 */
export function drawMatchResult(page, frame) {
  const { forfeit, outcome, view } = frame;
  const { seating } = page;
  const played = view.result ? [gameResultText(view.result, seating), meaningText(view.result)] : [];
  const ending = {
    title: outcomeText(frame, seating),
    winner: outcome?.winner ?? null,
    scores: outcome?.scores ?? view.score,
    lines: forfeit ? [forfeitText(forfeit, seating)] : played,
  };
  return [...drawEnding(page, ending), drawHighlights(page)];
}

/** @param {number} count of little checkers, which fly up and fall over the board */
function throwConfetti(count) {
  if (prefersReducedMotion()) return;
  const pieces = Array.from({ length: count }, () => {
    const piece = html("i");
    for (const name of ["--across", "--height", "--late"]) {
      piece.style.setProperty(name, Math.random().toFixed(3));
    }
    return piece;
  });
  const shower = html("div", { class: "confetti" }, ...pieces);
  byId("result").after(shower);
  setTimeout(() => shower.remove(), CONFETTI.milliseconds);
}

/** The server goes straight on to the next game. Each player's page follows when they are ready. */
export class Results {
  #card = byId("game-result");
  /** @type {Step | null} */
  #shown = null;
  /** @type {number | null} Seconds until the next game, where it cannot wait. */
  #countdown = null;
  #timer = 0;
  /** Whoever opens a finished match has nothing to celebrate. */
  #sawPlay = false;
  #page;
  #sound;

  /**
   * @param {Page} page
   * @param {Sound} sound
   */
  constructor(page, sound) {
    this.#page = page;
    this.#sound = sound;
    byId("next-game").addEventListener("click", () => page.playback.goOn());
    page.playback.onChange(() => this.#update());
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it has started the next game
   */
  press(key) {
    const goesOn = !this.#card.hidden && [" ", "Enter"].includes(key);
    if (goesOn) this.#page.playback.goOn();
    return goesOn;
  }

  #update() {
    const { connection, playback } = this.#page;
    const { frame } = connection;
    const { held } = playback;
    if (!frame) return;
    if (held && frame.status === "finished") return playback.goOn();
    if (frame.status === "playing") this.#sawPlay = true;
    else if (this.#sawPlay && playback.current && !isCancelled(frame)) {
      this.#sawPlay = false;
      this.#celebrate(frame.outcome?.winner ?? null, "match");
    }
    this.#card.hidden = !held || playback.replaying;
    if (held !== this.#shown) this.#show(held);
    if (held) setText(byId("next-game-note"), this.#note(frame));
  }

  /** @param {Step | null} step */
  #show(step) {
    const { connection, seating } = this.#page;
    this.#shown = step;
    clearInterval(this.#timer);
    const result = step?.view.result;
    if (!result) return;
    const isTimed = Boolean(connection.frame?.clock || document.querySelector("#class-bar[data-game]"));
    this.#countdown = isTimed ? COUNTDOWN_SECONDS : null;
    if (isTimed) this.#timer = setInterval(() => this.#tick(), 1000);

    const { score, length, game } = step.view;
    const name = seating.names[result.winner];
    const ending = {
      title:
        result.winner === seating.you
          ? gettext("You win this game!")
          : gettext("%(name)s wins this game", { name }),
      winner: result.winner,
      scores: score,
      lines: [
        gameResultText(result, seating),
        meaningText(result) ||
          (length ? gettext("The match goes to %(points)s.", { points: pointsText(length) }) : ""),
      ],
    };
    const highlights = !isTimed && drawHighlights(this.#page, game);
    fill(byId("game-result-text"), ...drawEnding(this.#page, ending), highlights);
    this.#celebrate(result.winner, "game");
  }

  #tick() {
    const { playback } = this.#page;
    this.#countdown = (this.#countdown ?? 0) - 1;
    if (this.#countdown > 0) return this.#update();
    if (playback.replaying) playback.replay.close();
    playback.goOn();
  }

  /** @param {Frame} frame */
  #note({ actor, players }) {
    const { you, names } = this.#page.seating;
    if (this.#countdown !== null) {
      const count = this.#countdown;
      return ngettext("It starts in %(count)s second.", "It starts in %(count)s seconds.", count);
    }
    const isAwaited = you !== null && actor === you && !players[1 - you].agent;
    return isAwaited ? gettext("%(name)s is waiting for your move.", { name: names[1 - you] }) : "";
  }

  /**
   * @param {number | null} winner
   * @param {"game" | "match"} what
   */
  #celebrate(winner, what) {
    const { seats } = this.#page.connection.you;
    if (winner === null) return;
    if (seats.length && !seats.includes(winner)) return this.#sound.play("lost");
    this.#sound.play(what === "match" ? "triumph" : "won");
    if (seats.length) throwConfetti(CONFETTI[what]);
  }
}
