/** One judged decision: its grade, the candidates, why the best is best, and the replies. */

import { byEquity, drawChances, drawCube, drawPlays } from "../play/backgammon/analysis.js";
import { markChosen } from "../common/widgets.js";
import { statusText } from "../play/backgammon/wording.js";
import { fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { ask } from "./api.js";
import { choiceText, drawGrade, rulesText } from "./grades.js";
import { Drawer, loadInto } from "./load-into.js";
import { drawReplies } from "./replies.js";

/** @import { MountedBoard } from "../play/backgammon/board.js" */
/** @import { Seating } from "../play/backgammon/wording.js" */
/** @import { CubeExplained } from "./cube-explained.js" */
/** @import { Judged } from "./types.js" */

/** @param {Judged} judged */
function drawTakenBack({ decision, played }) {
  if (typeof played !== "string") return null;
  const values = { attempt: choiceText(decision.action), play: played && choiceText(played) };
  const text = played
    ? gettext("The tutor took back %(attempt)s. Played instead: %(play)s.", values)
    : gettext("The tutor took back %(attempt)s.", values);
  return html("p", { class: "small taken-back" }, text);
}

export class VerdictPanel {
  /** The action of the candidate that the reader has picked. */
  picked = "";
  #why = html("div", { class: "why" });
  #replies = new Drawer(gettext("The 21 replies"), "replies-drawer");
  #cube;
  #element;
  #board;

  /**
   * @param {HTMLElement} element
   * @param {MountedBoard} board which must show the position
   * @param {CubeExplained} [cube] which a game's page does without
   */
  constructor(element, board, cube) {
    this.#element = element;
    this.#board = board;
    this.#cube = cube;
  }

  /**
   * @param {Judged} judged
   * @param {Seating} seating
   */
  show(judged, seating) {
    const { view, decision, loss, unplayed } = judged;
    const graded = !unplayed && decision.candidates.length > 1;
    const title = html("h3", {}, statusText(view, seating));
    const heading = html("header", { class: "row spread" }, title, graded && drawGrade(loss));
    const names = seating.names.map((name, seat) => (seat === seating.you ? gettext("You") : name));
    const body = view.dice ? this.#drawPlays(judged, names) : this.#drawCube(judged, names);
    const rules = rulesText(judged) && html("p", { class: "muted small rules" }, rulesText(judged));
    const parts = [heading, rules, drawTakenBack(judged), ...body];
    fill(this.#element, html("section", { class: "analysis verdict-panel" }, ...parts));
  }

  /**
   * @param {Judged} judged
   * @param {string[]} names
   */
  #drawCube(judged, names) {
    const { view, decision, unplayed } = judged;
    const chances = drawChances(decision.details.chances, view.turn, names);
    this.picked = decision.action;
    const [doublingWindow, drawers] = this.#cube?.draw(judged, names) ?? [];
    if (decision.candidates.length < 2) {
      const note = html("p", { class: "muted" }, gettext("Doubling is not possible here."));
      return [note, chances, drawers];
    }
    const [verdict, equities] = drawCube(decision.details, view);
    const chosen = gettext("Played: %(play)s", { play: choiceText(decision.action) });
    this.#explain(judged, {});
    return [
      verdict,
      !unplayed && typeof judged.played !== "string" && html("p", { class: "small" }, chosen),
      this.#why,
      equities,
      doublingWindow,
      chances,
      drawers,
      html("p", { class: "effort" }, gettext("%(depth)s-ply", { depth: decision.depth })),
    ];
  }

  /**
   * @param {Judged} judged
   * @param {string[]} names
   */
  #drawPlays(judged, names) {
    const { view, decision, foil, unplayed = false } = judged;
    const { candidates } = decision;
    const [best] = candidates;
    const [chances, legend] = [html("div"), html("p", { class: "legend" })];

    /** @param {number} index */
    const pick = (index) => {
      const picked = candidates[index];
      const rival = index ? picked.action : (foil ?? byEquity(candidates).at(1)?.action);
      const pair = { action: best.action, rival };
      const after = gettext("After %(play)s", { play: choiceText(picked.action) });
      this.picked = picked.action;
      markChosen(rows, index);
      this.#board.sketch(best.details.steps, index ? picked.details.steps : []);
      fill(
        legend,
        html("span", { class: "best" }, choiceText(best.action)),
        index > 0 && html("span", { class: "rival" }, choiceText(picked.action)),
      );
      fill(chances, drawChances(picked.details.chances, view.turn, names, after));
      if (rival) this.#explain(judged, pair);
      this.#offerReplies(judged, pair);
    };
    const mark = typeof judged.played === "string" ? gettext("taken back") : undefined;
    const { element, rows } = drawPlays({ view, decision, advice: unplayed }, pick, mark);
    pick(candidates.findIndex(({ action }) => action === decision.action));
    return [legend, candidates.length > 1 && this.#why, element, chances, this.#replies.element];
  }

  /**
   * @param {Judged} judged
   * @param {{action?: string, rival?: string}} pair
   */
  #explain(judged, pair) {
    loadInto(this.#why, async () => {
      const { why } = await ask("explanation", judged, { ...pair, plies: judged.decision.depth });
      return [html("p", {}, why)];
    });
  }

  /**
   * @param {Judged} judged
   * @param {{action: string, rival?: string}} pair
   */
  #offerReplies(judged, pair) {
    const plays = [pair.action, pair.rival].flatMap((action) => (action ? choiceText(action) : []));
    this.#replies.offer(async () => {
      const { replies } = await ask("replies", judged, { ...pair, plies: judged.decision.depth });
      return drawReplies(plays, replies);
    });
  }
}
