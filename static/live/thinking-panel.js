/** Chooses what a game for two shows under Thinking: an agent's last turn, a hint, or a review. */

import { button, byId, fill } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { sleep } from "../common/motion.js";
import { markChosen } from "../common/widgets.js";

/** @import { Analysis } from "./protocol.js" */
/** @import { TwoPlayerPage } from "./two-player.js" */
/** @typedef {Pick<Analysis, "seq" | "view" | "next">} Position */

/** Whoever skims through a replay should not set the server thinking at every step. */
const REVIEW_DELAY = 250;

/**
 * Each game extends it with a way to `draw`.
 * @template {TwoPlayerPage<any, any, any>} Page
 */
export class ThinkingPanel {
  /** @type {Analysis[]} */
  analyses = [];
  /** The latest step whose thoughts have been shown. */
  followed = -1;

  #element = byId("analyses");
  #reviewed = -1;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.playback.onChange(() => this.#update());
  }

  /**
   * @param {Analysis} analysis
   * @returns {HTMLElement}
   */
  draw(analysis) {
    throw new Error(`This game cannot draw the analysis of step ${analysis.seq}`);
  }

  /** @param {Analysis[]} analyses */
  show(analyses) {
    this.analyses = analyses;
    this.#setBusy(false);
    fill(this.#element, ...analyses.map((analysis) => this.draw(analysis)));
    this.#offerPlay();
  }

  /** Ask what the strongest agent would do in the position on show. */
  async hint() {
    const { connection, playback, log, game } = this.page;
    const { seq, view, replaying } = playback;
    if (!view || !game.offersChoice(view)) return;
    const next = replaying ? log.known(seq + 1) : undefined;
    this.#setBusy(true);
    const decision = await connection.askHint(seq);
    this.#setBusy(false);
    if (decision && playback.restsAt(seq)) this.show([{ seq, view, decision, advice: true, next }]);
  }

  /** @param {Position} position which the replay has come to */
  async review(position) {
    const analysis = await this.advise(position);
    if (this.replays(position.seq)) this.show(analysis ? [analysis] : []);
  }

  /**
   * @param {Position} position
   * @param {number} [shown] the step on show, which must not change meanwhile
   * @returns {Promise<Analysis | null>}
   */
  async advise(position, shown = position.seq) {
    const { connection, game } = this.page;
    if (!game.offersChoice(position.view)) return null;
    await sleep(shown === position.seq ? REVIEW_DELAY : 0);
    if (!connection.frame?.hints || !this.replays(shown)) return null;
    const decision = await connection.askHint(position.seq);
    return decision && { ...position, decision, advice: true };
  }

  /**
   * Whether the replay stands at this step.
   * @param {number} seq
   */
  replays(seq) {
    return this.page.playback.replaying && this.page.playback.restsAt(seq);
  }

  /**
   * Let the reader pick one of an analysis's moves, which takes the board to its position.
   * @param {Analysis} analysis
   * @param {object} moves
   * @param {HTMLElement[]} moves.rows
   * @param {string[]} moves.actions
   * @param {number} moves.first the index of the one that is picked to begin with
   * @param {(index: number) => void} moves.describe says more about it in the panel
   * @param {(index: number) => void} moves.sketch draws it on the board
   * @returns {HTMLElement | null} for a hint, a button that plays the pick
   */
  offerMoves({ seq, advice, next }, { rows, actions, first, describe, sketch }) {
    const { connection, playback } = this.page;
    let picked = first;
    const mark = () => {
      markChosen(rows, picked);
      describe(picked);
    };
    rows.forEach((row, index) =>
      row.addEventListener("click", async () => {
        picked = index;
        mark();
        if (!playback.restsAt(seq)) await playback.replay.goTo(seq);
        if (playback.restsAt(seq)) sketch(picked);
      }),
    );
    mark();
    if (!advice || next) return null;
    if (playback.restsAt(seq)) sketch(picked);
    const play = button(gettext("Play it"), () => connection.act(actions[picked]), "small primary");
    play.dataset.play = String(seq);
    return play;
  }

  #update() {
    const { connection, playback } = this.page;
    const [before, { seq, view, replaying, current }] = [this.#reviewed, playback];
    this.#reviewed = replaying ? seq : -1;
    if (replaying) this.followed = -1;
    // The page's notice already says so if the server cannot be reached.
    if (replaying && seq !== before) this.#startReview(seq, view).catch(console.warn);
    if (!replaying && before >= 0) this.show([]);
    this.#offerPlay();
    if (!current || this.followed === seq) return;
    this.followed = seq;
    const thoughts = connection.frame?.thoughts.flatMap((thought) => thought ?? []) ?? [];
    const latest = thoughts.sort((a, b) => a.seq - b.seq).at(-1);
    this.show(latest ? [{ ...latest, advice: false }] : []);
  }

  /**
   * @param {number} seq
   * @param {unknown} view
   */
  async #startReview(seq, view) {
    const { connection, log } = this.page;
    this.#setBusy(this.analyses[0]?.seq !== seq);
    if (this.analyses[0]?.seq === seq) return;
    const next = seq < (connection.frame?.seq ?? 0) ? await log.step(seq + 1) : undefined;
    if (this.replays(seq)) await this.review({ seq, view, next });
  }

  #offerPlay() {
    const { isYourTurn, playback } = this.page;
    const play = this.#element.querySelector("[data-play]");
    const isDue = isYourTurn && play?.getAttribute("data-play") === String(playback.seq);
    play?.toggleAttribute("hidden", !isDue);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#element.setAttribute("aria-busy", String(busy));
  }
}
