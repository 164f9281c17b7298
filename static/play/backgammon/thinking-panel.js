/** Backgammon under Thinking: plays and cube decisions, which are shown side by side. */

import { fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { ThinkingPanel } from "../../live/thinking-panel.js";
import { drawChances, drawCube, drawPlays, drawValues, effortText, playedIndex, titleText } from "./analysis.js";
import { decider, holdsLiveCube } from "./position.js";
import { actionText } from "./wording.js";

/** @import { Position } from "../../live/thinking-panel.js" */
/** @import { Analysis, Step, View } from "./types.js" */
/** @import { Page } from "./board.js" */

/** A decision not to double comes this many steps before the play: the roll and the dice. */
const CUBE_LEAD = 2;

/** @extends {ThinkingPanel<Page>} */
export class BackgammonThinking extends ThinkingPanel {
  /** @type {Analysis | null} An agent's choice to roll, kept to be shown beside its play. */
  #noDouble = null;

  /** @param {Page} page */
  constructor(page) {
    super(page);
    page.playback.onStep((step, before) => this.#follow(step, before));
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
    return super.advise(position, shown);
  }

  /** @param {Analysis} analysis */
  draw(analysis) {
    const { view, decision } = analysis;
    const { details } = decision;
    const { names, you } = this.page.seating;
    const labels = names.map((name, seat) => (seat === you ? gettext("You") : name));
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
