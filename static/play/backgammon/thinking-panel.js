/** Shows analyses, and draws the candidate that the reader picks on the board. */

import { button, fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import {
  drawChances,
  drawCube,
  drawPlays,
  effortText,
  markChosen,
  playedIndex,
  titleText,
} from "./analysis.js";
import { decider } from "./position.js";
import { actionText, castOf } from "./wording.js";

/** @import { MountedBoard } from "./board.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Analysis, Connection } from "./types.js" */

export class ThinkingPanel {
  /** @type {Analysis[]} */
  analyses = [];
  /** @type {{element: HTMLElement, seq: number} | null} Plays the picked candidate. */
  #playIt = null;
  #element;
  #connection;
  #presenter;
  #board;

  /**
   * @param {HTMLElement} element
   * @param {{connection: Connection, presenter: Presenter, board: MountedBoard}} page
   */
  constructor(element, { connection, presenter, board }) {
    this.#element = element;
    this.#connection = connection;
    this.#presenter = presenter;
    this.#board = board;
    presenter.onChange(() => this.#offerPlay());
  }

  /** @param {Analysis[]} analyses */
  show(analyses) {
    this.analyses = analyses;
    this.#playIt = null;
    this.setBusy(false);
    fill(this.#element, ...analyses.map((analysis) => this.#draw(analysis)));
    this.#offerPlay();
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.#element.setAttribute("aria-busy", String(busy));
  }

  #offerPlay() {
    if (!this.#playIt) return;
    const { current, seq } = this.#presenter;
    this.#playIt.element.hidden = !(current && this.#connection.mayAct && seq === this.#playIt.seq);
  }

  /** @param {Analysis} analysis */
  #draw(analysis) {
    const { view, decision } = analysis;
    const { details } = decision;
    const { names, you } = castOf(this.#connection);
    const labels = names.map((name, seat) => (seat === you ? gettext("You") : name));
    const heading = html(
      "header",
      { class: "row spread" },
      html("h3", {}, titleText(analysis, labels)),
    );
    const body = [];
    if (details.kind === "play") body.push(...this.#drawPlays(analysis, labels, heading));
    if (details.kind === "cube") {
      body.push(...drawCube(details, view), drawChances(details.chances, view.turn, labels));
    }
    if (details.kind === "resignation") {
      body.push(drawChances(details.chances, decider(view) ?? 0, labels));
    }
    if (!details.kind) {
      body.push(html("p", { class: "muted" }, gettext("Doubling is not possible here.")));
    }
    const effort = decision.depth > 0 && html("p", { class: "effort" }, effortText(decision));
    return html(
      "section",
      { class: "analysis", "data-kind": details.kind },
      heading,
      ...body,
      effort,
    );
  }

  /**
   * @param {Analysis} analysis
   * @param {string[]} names
   * @param {HTMLElement} heading
   */
  #drawPlays(analysis, names, heading) {
    const { seq, view, decision, advice, next } = analysis;
    const { candidates } = decision;
    if (!candidates.length) return [html("p", { class: "muted" }, gettext("No legal move"))];
    const chances = html("div");
    const played = playedIndex(analysis);
    let picked = Math.max(played, 0);

    /** @param {number} index */
    const pick = (index) => {
      picked = index;
      markChosen(rows, index);
      fill(chances, drawChances(candidates[index].details.chances, view.turn, names));
    };
    const { element, rows } = drawPlays(analysis, async (index) => {
      pick(index);
      if (!this.#presenter.restsAt(seq)) await this.#presenter.replay.goTo(seq);
      if (this.#presenter.restsAt(seq)) this.#board.sketch(candidates[index].details.steps);
    });
    const unlisted = advice && next?.view.last_play && played < 0;
    pick(picked);
    if (advice && !next) {
      const play = () => this.#connection.act(candidates[picked].action);
      this.#playIt = {
        element: heading.appendChild(button(gettext("Play it"), play, "small primary")),
        seq,
      };
      if (this.#presenter.restsAt(seq)) this.#board.sketch(candidates[picked].details.steps);
    }
    if (!advice && this.#connection.you.seats.length) {
      heading.append(html("span", { class: "effort" }, gettext("in its own point numbers")));
    }
    const note =
      unlisted &&
      gettext("Played: %(play)s, which is not among these.", { play: actionText(next) });
    return [chances, note ? html("p", { class: "small" }, note) : null, element];
  }
}
