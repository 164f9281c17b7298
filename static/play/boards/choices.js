/** A decision's moves as rows to pick from, under a header that offers to play the pick. */

import { button, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { row } from "../../common/table.js";
import { castOf } from "./commentary.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Page } from "./types.js" */

/**
 * @template {{action: string}} Move
 * @param {Analysis} analysis
 * @param {Page} page
 * @param {Move[]} moves
 * @param {(move: Move) => string[]} cellsOf its name, and then its figures
 * @param {(move: Move) => void} show is told of each pick, and of the first at once
 */
export function drawChoices({ seq, view, advice, played }, page, moves, cellsOf, show) {
  const { connection, presenter } = page;
  let picked = moves.find(({ action }) => !advice && action === played) ?? moves[0];

  function mark() {
    rows.forEach((each, index) => each.classList.toggle("chosen", moves[index] === picked));
    show(picked);
  }

  const rows = moves.map((move) => {
    const [label, ...figures] = cellsOf(move);
    const badge = move.action === played && html("span", { class: "badge" }, gettext("played"));
    const drawn = row(html("button", { type: "button" }, label, " ", badge), figures);
    drawn.addEventListener("click", async () => {
      picked = move;
      if (!presenter.restsAt(seq)) await presenter.replay.goTo(seq);
      mark();
    });
    return drawn;
  });
  const play = button(gettext("Play it"), () => connection.act(picked.action), "small primary");
  play.dataset.play = "";
  const name = castOf(page).names[view.turn ?? 0];
  const title = advice ? gettext("Advice") : gettext("What %(name)s weighed", { name });
  const header = html("header", { class: "row spread" }, html("h3", {}, title), advice && play);
  if (picked) mark();
  return { header, rows };
}
