/** One decision: the moves that were weighed, the line expected after each, and the reasons. */

import { button, fill, html } from "../site/dom.js";
import { formatNumber, gettext, ngettext } from "../site/i18n.js";
import { row, table } from "../site/table.js";
import { castOf } from "./commentary.js";

/** @import { Candidate, Thought } from "../live/protocol.js" */
/** @import { Page, View } from "./types.js" */

/** @typedef {Thought<View> & {advice: boolean, played?: string}} Analysis */
/** @typedef {{line?: string[], ends_in?: number, terms?: Record<string, number>}} Details */

const MOST_TERMS = 5;

/** @param {number} value */
function signed(value) {
  return formatNumber(value, 2, { signDisplay: "exceptZero" });
}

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
export function drawAnalysis({ seq, view, decision, advice, played }, page) {
  const { connection, presenter, board } = page;
  const { candidates, depth, positions } = decision;
  const name = castOf(page).names[view.turn ?? 0];
  const reasons = html("div", { class: "stack reasons" });
  let picked = candidates.find(({ action }) => !advice && action === played) ?? candidates[0];

  function mark() {
    rows.forEach((each, index) => each.classList.toggle("chosen", candidates[index] === picked));
    fill(reasons, ...drawReasons(picked.details, page));
    if (presenter.restsAt(seq)) board.sketch([picked.action, ...(picked.details.line ?? [])]);
  }

  const rows = candidates.map((candidate) => {
    const badge =
      candidate.action === played && html("span", { class: "badge" }, gettext("played"));
    const label = html("button", { type: "button" }, candidate.action, " ", badge);
    const drawn = row(label, [valueText(candidate)]);
    drawn.addEventListener("click", async () => {
      picked = candidate;
      if (!presenter.restsAt(seq)) await presenter.replay.goTo(seq);
      mark();
    });
    return drawn;
  });
  const play = button(gettext("Play it"), () => connection.act(picked.action), "small primary");
  play.dataset.play = "";
  const title = advice ? gettext("Advice") : gettext("What %(name)s weighed", { name });
  const effort = ngettext(
    "%(count)s position, %(depth)s-ply",
    "%(count)s positions, %(depth)s-ply",
    positions,
    { depth },
  );
  if (picked) mark();
  return html(
    "section",
    { class: "analysis" },
    html("header", { class: "row spread" }, html("h3", {}, title), advice && play),
    table([gettext("Move"), page.value], rows, "candidates"),
    reasons,
    html("p", { class: "effort" }, effort),
  );
}
