/** One decision of a network: its best moves, with their policy, Q and visits. */

import { html } from "../../common/dom.js";
import { percent, signed } from "../../common/figures.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { table } from "../../common/table.js";
import { drawChoices } from "./choices.js";
import { actionText } from "./grid/wording.js";

/** @import { Decision } from "../../live/protocol.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Page, Weighed } from "./types.js" */

/**
 * Every move, with those that playground/play/boards/brief.py has packed.
 * @param {Decision<{others?: [string, number, number][]}>} decision
 * @returns {Weighed[]}
 */
export function movesOf({ candidates, details }) {
  const others = (details.others ?? []).map(([action, policy, q]) => ({
    action,
    details: { policy: policy / 1000, q: q / 100 },
  }));
  return [...candidates, ...others];
}

/** @param {Decision} decision */
function effortText({ depth, positions, details }) {
  const effort = depth
    ? ngettext("%(count)s simulation", "%(count)s simulations", positions)
    : gettext("No search");
  if (details.value === undefined) return effort;
  return gettext("%(effort)s. It values the position at %(value)s.", {
    effort,
    value: signed(details.value),
  });
}

/**
 * @param {Weighed & {value?: number}} candidate
 * @param {boolean} hasSearched
 */
function figuresOf({ value = 0, details: { policy, q, visits } }, hasSearched) {
  const searched = [
    visits === undefined ? "–" : formatNumber(visits),
    visits ? signed(value) : "–",
  ];
  return [percent(policy), signed(q), ...(hasSearched ? searched : [])];
}

/**
 * @param {Analysis} analysis
 * @param {Page} page
 */
export function drawWeighing(analysis, page) {
  const { seq, decision, played } = analysis;
  const isListed = (/** @type {Weighed} */ { action }, /** @type {number} */ rank) =>
    rank < decision.candidates.length || action === played;
  const candidates = movesOf(decision).filter(isListed);
  const hasSearched = candidates.some(({ details }) => details.visits);
  const { header, rows } = drawChoices(
    analysis,
    page,
    candidates,
    (candidate) => [actionText(candidate.action), ...figuresOf(candidate, hasSearched)],
    ({ action }) => {
      if (page.presenter.restsAt(seq)) page.board.sketch([action]);
    },
  );
  const headings = [gettext("Move"), gettext("Policy"), gettext("Q")];
  if (hasSearched) headings.push(gettext("Visits"), gettext("Searched"));
  return html(
    "section",
    { class: "analysis" },
    header,
    table(headings, rows, "candidates"),
    decision.details.slip &&
      html("p", { class: "small" }, gettext("It played at random, as this level sometimes does.")),
    html("p", { class: "effort" }, effortText(decision)),
  );
}
