/** Stands between the board and the server, and speaks up before an error is confirmed. */

import { announce, button, fill, html } from "../../common/dom.js";
import { postForJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { BLUNDER, ERROR } from "./analysis.js";
import { adviceSentence, drawComparison, drawWinChance } from "./plain.js";
import { holdsLiveCube, moved, xgidOf } from "./position.js";

/** @import { Judged } from "../../coach/types.js" */
/** @import { Decision } from "../../live/protocol.js" */
/** @import { Hop, View } from "./types.js" */
/** @import { Page } from "./board.js" */

/**
 * @param {View} view
 * @param {string} action
 */
function isChoice(view, action) {
  if (view.phase === "move") return action !== "move";
  return view.phase === "doubled" || (view.phase === "roll" && holdsLiveCube(view));
}

/**
 * What the action loses, if the hint weighed it as deeply as the best one.
 * @param {Decision} hint
 * @param {View} view
 * @param {string} action
 */
function lossIn({ candidates }, view, action) {
  const result = (/** @type {Hop[]} */ hops) => String(moved(view.sides, view.turn, hops));
  const hops = [...action.matchAll(/(\d+)\/(\d+)/g)].map(
    ([, origin, target]) => /** @type {Hop} */ ([Number(origin), Number(target)]),
  );
  const found = candidates.find((each) =>
    view.dice ? result(each.details.steps) === result(hops) : each.action === action,
  );
  return found && found.depth === candidates[0].depth ? candidates[0].value - found.value : null;
}

export class Tutor {
  /** "off", "blunders" or "errors" */
  warnsOf = "off";
  /** @type {{seq: number, view: View} | null} The turn that is being held back. */
  #held = null;
  /** @type {Record<string, () => void>} */
  #keys = {};
  #showsNumbers = false;
  /** @type {(() => void) | null} Draws the warning that is on show. */
  #warning = null;
  #element;
  #page;

  /**
   * @param {HTMLElement} element
   * @param {Page} page
   */
  constructor(element, page) {
    const { connection, playback } = page;
    this.#element = element;
    this.#page = page;
    playback.onChange(() => {
      const { frame, mayAct } = connection;
      const stillDue = frame?.seq === this.#held?.seq && mayAct && frame?.hints;
      if (this.#held && (!stillDue || playback.replaying)) this.#release();
    });
  }

  /** @param {boolean} wanted whether to show equities and tables, or the beginner's view */
  showNumbers(wanted) {
    if (wanted === this.#showsNumbers) return;
    this.#showsNumbers = wanted;
    this.#warning?.();
  }

  /** @param {string} action what the player has confirmed on the board */
  async submit(action) {
    const { connection } = this.#page;
    const { frame } = connection;
    const threshold = { blunders: BLUNDER, errors: ERROR }[this.warnsOf];
    if (!threshold || !frame?.hints || !isChoice(frame.view, action)) return connection.act(action);
    const held = (this.#held = { seq: frame.seq, view: frame.view });
    this.#page.blockInput(true);
    // A tutor that cannot judge must not keep anyone from playing.
    const warning = await this.#judge(held, action, threshold).catch(() => null);
    if (this.#held !== held) return;
    if (!warning) return this.#release(action);
    this.#warning = warning;
    warning();
    this.#page.revealThinking();
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it answered a warning
   */
  press(key) {
    const answer = this.#keys[key];
    answer?.();
    return Boolean(answer);
  }

  /**
   * @param {{seq: number, view: View}} turn
   * @param {string} action
   * @param {number} threshold
   * @returns {Promise<(() => void) | null>} shows the warning, if one is due
   */
  async #judge({ seq, view }, action, threshold) {
    const hint = await this.#page.connection.askHint(seq);
    if (!hint || (lossIn(hint, view, action) ?? threshold) < threshold) return null;
    const [{ evaluate }, { VerdictPanel }] = await Promise.all([
      import("../../coach/api.js"),
      import("../../coach/verdict.js"),
    ]);
    const { settings } = this.#page.config;
    const judged = await evaluate({ id: xgidOf(view, settings), view }, action);
    if (judged.loss < threshold) return null;
    // The review counts it as made, whatever is played in the end.
    const attempt = new URLSearchParams({ seq: String(seq), action });
    await postForJson(this.#element.dataset.attempts ?? "", attempt).catch(console.warn);
    return () => {
      const details = html("div");
      this.#page.board.show(view);
      if (this.#showsNumbers) new VerdictPanel(details, this.#page.board).show(judged, this.#page.seating);
      else fill(details, html("section", { class: "analysis plain" }, ...this.#explain(judged)));
      this.#warn(judged, action, details);
    };
  }

  /** @param {Judged} judged */
  #explain({ view, decision: { action, candidates, details } }) {
    const { board, seating } = this.#page;
    const [best] = candidates;
    if (!view.dice) {
      const sentence = html("p", {}, adviceSentence(best.action, details));
      return [sentence, drawWinChance(details.chances.win, view.turn, seating)];
    }
    const chosen = candidates.find((each) => each.action === action);
    const hops = chosen?.details.steps ?? [];
    board.sketch(best.details.steps, hops);
    return drawComparison(view, best, hops, chosen);
  }

  /**
   * @param {Judged} judged
   * @param {string} action
   * @param {HTMLElement} details
   */
  #warn({ decision, loss }, action, details) {
    const [blunder, error] = this.#showsNumbers
      ? [gettext("That would be a blunder."), gettext("That would be an error.")]
      : [gettext("There is a much better choice."), gettext("There is a better choice.")];
    const text = loss >= BLUNDER ? blunder : error;
    const again = () => this.#release();
    const best = () => this.#release(decision.candidates[0].action);
    const anyway = () => this.#release(action);
    const choices = html(
      "div",
      { class: "row" },
      button(gettext("Try again"), again, "small primary"),
      button(gettext("Play the best"), best, "small"),
      button(gettext("Keep mine"), anyway, "small"),
    );
    this.#keys = { u: again, Escape: again, b: best, k: anyway };
    fill(
      this.#element,
      html("div", { class: "tutor-warning" }, html("p", {}, text), choices),
      details,
    );
    this.#element.hidden = false;
    announce(text);
  }

  /** @param {string} [action] to send; without one, the turn starts again */
  #release(action) {
    const { connection, playback, board } = this.#page;
    const view = this.#held?.view;
    const warned = !this.#element.hidden;
    this.#held = this.#warning = null;
    this.#keys = {};
    this.#element.hidden = true;
    fill(this.#element);
    if (view === playback.view && (warned || !action)) board.show(view);
    if (action) connection.act(action);
    this.#page.blockInput(false);
    if (warned) this.#page.revealGame();
  }
}
