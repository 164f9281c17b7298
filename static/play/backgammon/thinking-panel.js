/** Backgammon under Thinking: plays and cube decisions, which are shown side by side. */

import { button, fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { ThinkingPanel } from "../../live/thinking-panel.js";
import { drawChances, drawCube, drawPlays, drawValues, effortText, playedIndex, titleText } from "./analysis.js";
import { adviceSentence, drawComparison, drawWinChance, meaningSentence, playSentence } from "./plain.js";
import { decider, holdsLiveCube, xgidOf } from "./position.js";
import { actionText, diceText } from "./wording.js";

/** @import { Position } from "../../live/thinking-panel.js" */
/** @import { Analysis, Step, View } from "./types.js" */
/** @import { Page } from "./board.js" */

/** A decision not to double comes this many steps before the play: the roll and the dice. */
const CUBE_LEAD = 2;

/** @extends {ThinkingPanel<Page>} */
export class BackgammonThinking extends ThinkingPanel {
  /** @type {Analysis | null} An agent's choice to roll, kept to be shown beside its play. */
  #noDouble = null;
  #showsNumbers = false;
  /** @type {number | null} The step whose decision the analyses on show must not give away. */
  #withheldFor = null;

  /** @param {Page} page */
  constructor(page) {
    super(page);
    page.playback.onStep((step, before) => this.#follow(step, before));
    page.playback.onChange(() => this.#openDecision() === this.#withheldFor || this.show(this.analyses));
  }

  /** @param {Analysis[]} analyses */
  show(analyses) {
    this.#withheldFor = this.#openDecision();
    super.show(analyses);
  }

  /**
   * The step at which the player must decide about the cube or a resignation, in a game that
   * counts. The chances alone answer that, whereas they say nothing about how to play a roll.
   */
  #openDecision() {
    const { frame, you } = this.page.connection;
    if (frame?.status !== "playing" || frame.practice || frame.actor === null) return null;
    const { view, seq, actor } = frame;
    const isOpen = view.phase === "roll" ? holdsLiveCube(view) : view.phase !== "move";
    return isOpen && you.seats.includes(actor) ? seq : null;
  }

  /** @param {boolean} wanted whether to show equities and tables, or the beginner's view */
  showNumbers(wanted) {
    if (wanted === this.#showsNumbers) return;
    this.#showsNumbers = wanted;
    this.show(this.analyses);
  }

  /** @param {Position} position */
  async review(position) {
    const { board, log } = this.page;
    board.sketch(position.next?.view.last_play ?? []);
    await super.review(position);

    // The player may have had the choice to double instead of rolling.
    const [[play], seq] = [this.analyses, position.seq - CUBE_LEAD];
    const roll = log.known(seq + 1);
    if (play?.seq !== position.seq || play.view.phase !== "move" || roll?.action !== "roll") return;
    const cube = await this.advise({ seq, view: await log.view(seq), next: roll }, play.seq);
    if (cube && this.replays(play.seq)) this.show([play, cube]);
  }

  /**
   * The agent's own thought if it made this decision, and otherwise advice.
   * @param {Position} position
   * @param {number} [shown]
   */
  async advise(position, shown) {
    const { view, next } = position;
    if (!next || (view.phase === "roll" && !holdsLiveCube(view))) return null;
    if (next.thought?.details.kind) return { ...position, decision: next.thought, advice: false };
    const analysis = await super.advise(position, shown);
    const isUnlisted = analysis && next.view.last_play?.length && playedIndex(analysis) < 0;
    if (!isUnlisted) return analysis;
    // A hint holds only the best plays, and the worst errors are not among them.
    const { evaluate } = await import("../../coach/api.js");
    const asked = { id: xgidOf(view, this.page.config.settings), view };
    const { decision } = await evaluate(asked, next.action).catch(() => analysis);
    return { ...analysis, decision };
  }

  /** @param {Analysis} analysis */
  draw(analysis) {
    const { view, decision } = analysis;
    const { details } = decision;
    const { names, you } = this.page.seating;
    const labels = names.map((name, seat) => (seat === you ? gettext("You") : name));
    // A hint for the decision itself has made it a practice game.
    const isEarlier = analysis.seq < (this.#withheldFor ?? 0);
    if (isEarlier && view.game === this.page.connection.frame?.view.game) {
      return this.#drawWithoutValues(analysis, labels);
    }
    const isExplained = details.kind === "play" ? decision.candidates.length > 0 : details.chances;
    if (!this.#showsNumbers && isExplained) return this.#drawPlain(analysis, labels);
    const title = html("h3", {}, titleText(analysis, labels));
    const heading = html("header", { class: "row spread" }, title);
    const body = [];
    if (details.kind === "play") body.push(...this.#drawPlays(analysis, labels, heading));
    if (details.kind === "values") body.push(this.#drawValues(analysis));
    if (details.kind === "cube") {
      body.push(...drawCube(details, view), drawChances(details.chances, view.turn, labels));
    }
    if (details.kind === "resignation") {
      body.push(drawChances(details.chances, decider(view) ?? 0, labels));
    }
    if (!details.kind) {
      body.push(html("p", { class: "muted" }, gettext("Doubling is not possible here.")));
    }
    if (decision.depth > 0) body.push(html("p", { class: "effort" }, effortText(decision)));
    return html("section", { class: "analysis", "data-kind": details.kind }, heading, ...body);
  }

  /**
   * @param {Analysis} analysis
   * @param {string[]} names
   */
  #drawWithoutValues(analysis, names) {
    const { view, decision, advice } = analysis;
    const { action, candidates, details } = decision;
    const played = details.kind === "play" && candidates[playedIndex(analysis)];
    const values = { name: names[view.turn], dice: diceText(view.dice ?? []) };
    const title = played ? gettext("%(name)s played %(dice)s", values) : titleText(analysis, names);
    const sentence = played
      ? playSentence(view, played.details.steps)
      : details.kind === "cube" && meaningSentence(action);
    return html(
      "section",
      { class: "analysis plain", hidden: analysis !== this.analyses[0] },
      !advice && html("h3", {}, title),
      !advice && sentence && html("p", {}, sentence),
      html("p", { class: "muted small" }, gettext("The chances follow your decision, so as not to give it away.")),
    );
  }

  /**
   * @param {Analysis} analysis
   * @param {string[]} names
   */
  #drawPlain(analysis, names) {
    const { view, decision, advice, next } = analysis;
    const { action, details } = decision;
    const section = html("section", { class: "analysis plain", "data-kind": details.kind });
    if (details.kind === "play") {
      fill(section, ...this.#drawPlainPlay(analysis, names));
      return section;
    }
    // Beside a play, only a missed double is worth a word.
    section.hidden = analysis !== this.analyses[0] && (!advice || action === "roll");
    const seat = details.kind === "cube" ? view.turn : (decider(view) ?? 0);
    const better = advice && next && next.action !== action;
    fill(
      section,
      html("h3", {}, titleText(analysis, names)),
      better && html("p", { class: "verdict" }, gettext("There was a better choice.")),
      html("p", {}, advice ? adviceSentence(action, details) : meaningSentence(action)),
      drawWinChance(details.chances.win, seat, this.page.seating),
    );
    return section;
  }

  /**
   * @param {Analysis} analysis
   * @param {string[]} names
   */
  #drawPlainPlay(analysis, names) {
    const { seq, view, decision, advice, next } = analysis;
    const { board, playback, seating } = this.page;
    const played = playedIndex(analysis);
    const shown = decision.candidates[advice ? 0 : Math.max(played, 0)];
    const worse = advice && played !== 0 ? next?.view.last_play : null;
    const values = { name: names[view.turn], dice: diceText(view.dice ?? []) };
    const title = advice
      ? gettext("The best play of %(dice)s", values)
      : gettext("%(name)s played %(dice)s", values);
    const showIt = button(gettext("Show it"), () => {}, "small");
    const sketch = () => board.sketch(shown.details.steps, worse ?? []);
    const rows = advice ? [] : [showIt];
    const moves = { rows, actions: [shown.action], first: 0, describe: () => {}, sketch };
    const playIt = this.offerMoves(analysis, moves);
    if (next && playback.restsAt(seq)) sketch();
    const header = html("header", { class: "row spread" }, html("h3", {}, title), playIt, ...rows);
    if (worse) return [header, ...drawComparison(view, shown, worse, decision.candidates[played])];
    return [
      header,
      advice && next && html("p", { class: "verdict" }, gettext("This is what was played.")),
      html("p", {}, playSentence(view, shown.details.steps)),
      drawWinChance(shown.details.chances.win, view.turn, seating),
    ];
  }

  /**
   * @param {Analysis} analysis
   * @param {string[]} names
   * @param {HTMLElement} heading
   */
  #drawPlays(analysis, names, heading) {
    const { view, decision, advice, next } = analysis;
    const { candidates } = decision;
    if (!candidates.length) return [html("p", { class: "muted" }, gettext("No legal move"))];
    const [chances, played] = [html("div"), playedIndex(analysis)];
    const { element, rows } = drawPlays(analysis, null);
    const playIt = this.offerMoves(analysis, {
      rows,
      actions: candidates.map(({ action }) => action),
      first: Math.max(played, 0),
      describe: (at) => fill(chances, drawChances(candidates[at].details.chances, view.turn, names)),
      sketch: (at) => this.page.board.sketch(candidates[at].details.steps),
    });
    if (playIt) heading.append(playIt);
    if (!advice && this.page.connection.you.seats.length) {
      heading.append(html("span", { class: "effort" }, gettext("in its own point numbers")));
    }
    const unlisted = advice && next?.view.last_play && played < 0;
    const note =
      unlisted &&
      gettext("Played: %(play)s, which is not among these.", { play: actionText(next) });
    return [chances, note ? html("p", { class: "small" }, note) : null, element];
  }

  /**
   * The candidates of a student's bot, which values them in its own way.
   * @param {Analysis} analysis
   */
  #drawValues(analysis) {
    const { candidates } = analysis.decision;
    const { element, rows } = drawValues(analysis);
    this.offerMoves(analysis, {
      rows,
      actions: candidates.map(({ action }) => action),
      first: Math.max(playedIndex(analysis), 0),
      describe: () => {},
      sketch: (at) => this.page.board.sketch(candidates[at].details.steps),
    });
    return element;
  }

  /**
   * @param {Step} step
   * @param {View} before
   */
  #follow({ seq, thought, action }, before) {
    this.followed = seq;
    if (!thought?.details.kind) return;
    const analysis = { seq: seq - 1, view: before, decision: thought, advice: false };
    const cube = this.#noDouble?.seq === analysis.seq - CUBE_LEAD ? [this.#noDouble] : [];
    if (action === "roll") this.#noDouble = analysis;
    else if (action !== "move") this.show([analysis, ...cube]);
  }
}
