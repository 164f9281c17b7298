/** One decision of a network: its best moves, with their policy, Q and visits. */

import { button, html } from "../site/dom.js";
import { formatNumber, gettext, ngettext } from "../site/i18n.js";
import { row, table } from "../site/table.js";
import { castOf } from "./commentary.js";
import { actionText, percent, signed } from "./grid/wording.js";

/** @import { Decision } from "../live/protocol.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Page, Weighed } from "./types.js" */

/**
 * Every move, with those that playground/boards/brief.py has packed.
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
export function drawWeighing({ seq, view, decision, advice, played }, page) {
  const { connection, presenter, board } = page;
  const isListed = (/** @type {Weighed} */ { action }, /** @type {number} */ rank) =>
    rank < decision.candidates.length || action === played;
  const candidates = movesOf(decision).filter(isListed);
  const hasSearched = candidates.some(({ details }) => details.visits);
  let picked = candidates.find(({ action }) => !advice && action === played) ?? candidates[0];

  function mark() {
    rows.forEach((each, index) => each.classList.toggle("chosen", candidates[index] === picked));
    if (presenter.restsAt(seq)) board.sketch([picked.action]);
  }

  const rows = candidates.map((candidate) => {
    const badge =
      candidate.action === played && html("span", { class: "badge" }, gettext("played"));
    const label = html("button", { type: "button" }, actionText(candidate.action), " ", badge);
    const drawn = row(label, figuresOf(candidate, hasSearched));
    drawn.addEventListener("click", async () => {
      picked = candidate;
      if (!presenter.restsAt(seq)) await presenter.replay.goTo(seq);
      mark();
    });
    return drawn;
  });
  const play = button(gettext("Play it"), () => connection.act(picked.action), "small primary");
  play.dataset.play = "";
  const name = castOf(page).names[view.turn ?? 0];
  const title = advice ? gettext("Advice") : gettext("What %(name)s weighed", { name });
  const headings = [gettext("Move"), gettext("Policy"), gettext("Q")];
  if (hasSearched) headings.push(gettext("Visits"), gettext("Searched"));
  if (picked) mark();
  return html(
    "section",
    { class: "analysis" },
    html("header", { class: "row spread" }, html("h3", {}, title), advice && play),
    table(headings, rows, "candidates"),
    html("p", { class: "effort" }, effortText(decision)),
  );
}
