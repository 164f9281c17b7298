/** One decision: the moves that were weighed, the line expected after each, and the reasons. */

import { fill, html } from "../../common/dom.js";
import { signed } from "../../common/figures.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/table.js";
import { drawChoices } from "./choices.js";

/** @import { Candidate, Thought } from "../../live/protocol.js" */
/** @import { Page, View } from "./types.js" */

/** @typedef {Thought<View> & {advice: boolean, played?: string}} Analysis */
/** @typedef {{line?: string[], ends_in?: number, terms?: Record<string, number>}} Details */

const MOST_TERMS = 5;

/** @param {Candidate<Details>} candidate */
function valueText({ value, details: { ends_in: plies } }) {
  if (!plies) return signed(value);
  const moves = Math.ceil(plies / 2);
  return value > 0
    ? gettext("wins in %(moves)s", { moves })
    : gettext("loses in %(moves)s", { moves });
}

/**
 * @param {Details} details
 * @param {Page} page
 */
function drawReasons({ line = [], terms = {} }, { game }) {
  const weightiest = Object.entries(terms)
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .slice(0, MOST_TERMS);
  const rows = weightiest.map(([name, share]) =>
    row(game.termText?.(name) ?? name, [signed(share)]),
  );
  const expected = gettext("It expects %(line)s", { line: line.join(", ") });
  return [
    line.length > 0 && html("p", { class: "small" }, expected),
    rows.length > 0 && table([gettext("What counts most at the end of that line"), ""], rows),
  ];
}

/**
 * @param {Analysis} analysis
 * @param {Page} page
 */
export function drawAnalysis(analysis, page) {
  const { candidates, depth, positions } = analysis.decision;
  const reasons = html("div", { class: "stack reasons" });
  const { header, rows } = drawChoices(
    analysis,
    page,
    candidates,
    (candidate) => [candidate.action, valueText(candidate)],
    ({ action, details }) => {
      fill(reasons, ...drawReasons(details, page));
      const line = [action, ...(details.line ?? [])];
      if (page.presenter.restsAt(analysis.seq)) page.board.sketch(line);
    },
  );
  const effort = ngettext(
    "%(count)s position, %(depth)s-ply",
    "%(count)s positions, %(depth)s-ply",
    positions,
    { depth },
  );
  return html(
    "section",
    { class: "analysis" },
    header,
    table([gettext("Move"), page.value], rows, "candidates"),
    reasons,
    html("p", { class: "effort" }, effort),
  );
}
