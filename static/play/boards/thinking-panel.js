/** A board game under Thinking: a search's lines and reasons, or a network's policy and Q. */

import { fill, html } from "../../common/dom.js";
import { percent, signed } from "../../common/figures.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { ThinkingPanel } from "../../live/thinking-panel.js";
import { mountOverlaySwitch, movesOf } from "./overlay-switch.js";

/** @import { Analysis, Decision } from "../../live/protocol.js" */
/** @import { BoardGame, Page, RatedMove } from "./types.js" */
/** @typedef {{ends_in?: number, proven?: "win" | "draw" | "loss"}} Proof */
/** @typedef {Proof & {line?: string[], terms?: Record<string, number>}} Reasons */

/**
 * A decision as a table.
 * @typedef {object} Listing
 * @property {{action: string, details: any}[]} moves
 * @property {string[]} headings of the figures
 * @property {string[][]} figures for each move
 * @property {string} effort
 */

const MOST_TERMS = 5;

/** @param {{value: number, details: Proof}} candidate */
function valueText({ value, details: { ends_in: plies, proven } }) {
  if (proven === "draw") return gettext("forced draw");
  if (proven && !plies) return value > 0 ? gettext("forced win") : gettext("forced loss");
  if (!plies) return signed(value);
  const moves = Math.ceil(plies / 2);
  return value > 0
    ? gettext("wins in %(moves)s", { moves })
    : gettext("loses in %(moves)s", { moves });
}

/**
 * @param {Decision} decision
 * @param {string} valueTitle
 * @returns {Listing}
 */
function listSearch({ candidates, depth, positions }, valueTitle) {
  if (candidates.some(({ details }) => details.visits)) {
    return {
      moves: candidates,
      headings: [valueTitle, gettext("Visits")],
      figures: candidates.map((each) => [valueText(each), formatNumber(each.details.visits ?? 0)]),
      effort: ngettext("%(count)s simulation", "%(count)s simulations", positions),
    };
  }
  if (!positions && !depth) {
    // A bot's values have whatever scale its author chose.
    const values = candidates.map(({ value }) => value);
    const written = values.every(Number.isInteger) ? formatNumber : signed;
    const figures = values.map((value) => [written(value)]);
    return { moves: candidates, headings: [gettext("Value")], figures, effort: "" };
  }
  const effort = ngettext(
    "%(count)s position, %(depth)s-ply",
    "%(count)s positions, %(depth)s-ply",
    positions,
    { depth },
  );
  const figures = candidates.map((candidate) => [valueText(candidate)]);
  return { moves: candidates, headings: [valueTitle], figures, effort };
}

/** @param {RatedMove & {details: Proof}} move */
function networkFigures({ value = 0, details }) {
  const { policy, q, visits, proven } = details;
  const visited = visits === undefined ? "–" : formatNumber(visits);
  return [percent(policy), signed(q), visited, visits || proven ? valueText({ value, details }) : "–"];
}

/**
 * @param {Decision} decision
 * @param {string} [played] is listed even if it is no favourite
 * @returns {Listing}
 */
function listNetwork(decision, played) {
  const { candidates, positions, details } = decision;
  const moves = movesOf(decision).filter(
    ({ action }, rank) => rank < candidates.length || action === played,
  );
  const headings = [gettext("Policy"), gettext("Q")];
  const hasSearched = candidates[0].details.visits !== undefined;
  if (hasSearched) headings.push(gettext("Visits"), gettext("Searched"));
  const figures = moves.map((move) => networkFigures(move).slice(0, headings.length));
  let effort = hasSearched
    ? ngettext("%(count)s simulation", "%(count)s simulations", positions)
    : gettext("No search");
  if (details.hurried) effort += `, ${gettext("thinking less, as the server is busy")}`;
  if (candidates[0].details.proven) {
    effort = gettext("%(effort)s. The result is proven, if both sides play their best.", { effort });
  } else if (details.value !== undefined) {
    const value = signed(details.value);
    effort = gettext("%(effort)s. It values the position at %(value)s.", { effort, value });
  }
  return { moves, headings, figures, effort };
}

/**
 * @param {Reasons} reasons
 * @param {BoardGame} game
 */
function drawReasons({ line = [], terms = {} }, { termText = String }) {
  const rows = Object.entries(terms)
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, MOST_TERMS)
    .map(([name, share]) => row(termText(name), [signed(share)]));
  const expected = gettext("It expects %(line)s", { line: line.join(", ") });
  return [
    line.length > 0 && html("p", { class: "small" }, expected),
    rows.length > 0 && table([gettext("What counts most at the end of that line"), ""], rows),
  ];
}

/** @extends {ThinkingPanel<Page>} */
export class BoardThinking extends ThinkingPanel {
  #game;
  #valueTitle;
  #drawOverlay;

  /**
   * @param {Page} page
   * @param {BoardGame} game
   * @param {string} valueTitle what a search's values measure
   */
  constructor(page, game, valueTitle) {
    super(page);
    this.#game = game;
    this.#valueTitle = valueTitle;
    this.#drawOverlay = mountOverlaySwitch(page, () => this.analyses[0]);
  }

  /** @param {Analysis[]} analyses */
  show(analyses) {
    super.show(analyses);
    this.#drawOverlay?.();
  }

  /** @param {Analysis} analysis */
  draw(analysis) {
    const { seq, view, decision, advice, next } = analysis;
    const { board, playback, seating } = this.page;
    const { actionText = String } = this.#game;
    const played = advice ? next?.action : decision.action;
    // A snapshot of KLENT plays checkers too, and its values are no lead in men.
    const isNetwork = decision.candidates[0]?.details.policy !== undefined;
    const { moves, headings, figures, effort } = isNetwork
      ? listNetwork(decision, played)
      : listSearch(decision, this.#valueTitle);
    const actions = moves.map(({ action }) => action);
    const rows = actions.map((action, at) => {
      const badge = action === played && html("span", { class: "badge" }, gettext("played"));
      return row(html("button", { type: "button" }, actionText(action), " ", badge), figures[at]);
    });
    const reasons = html("div", { class: "stack reasons" });
    /** @param {number} at */
    const sketch = (at) => board.sketch([actions[at], ...(moves[at].details.line ?? [])]);
    /** @param {number} at */
    const describe = (at) => fill(reasons, ...drawReasons(moves[at].details, this.#game));
    const first = advice ? 0 : Math.max(actions.indexOf(decision.action), 0);
    const playIt =
      rows.length > 0 && this.offerMoves(analysis, { rows, actions, first, describe, sketch });
    if (rows.length && next && playback.restsAt(seq)) sketch(first);

    const name = seating.names[view.turn ?? 0];
    const title = advice ? gettext("Advice") : gettext("What %(name)s weighed", { name });
    const slip = gettext("It played at random, as this level sometimes does.");
    return html(
      "section",
      { class: "analysis" },
      html("header", { class: "row spread" }, html("h3", {}, title), playIt),
      table([gettext("Move"), ...headings], rows, "candidates"),
      reasons,
      decision.details.slip && html("p", { class: "small" }, slip),
      html("p", { class: "effort" }, effort),
    );
  }
}
