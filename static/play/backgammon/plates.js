/** Each player's name, pip count, clock and score. */

import { buildPlate, drawPlatePiece } from "../../live/plate.js";
import { html, redrawer } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { decider, pipsOf } from "./position.js";
import { colourName } from "./wording.js";

/** @import { MountedBoard } from "./board.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Connection, View } from "./types.js" */

/** @param {number} seat */
export function drawPiece(seat) {
  return drawPlatePiece(colourName(seat));
}

/**
 * @param {number[]} pips
 * @param {number} seat
 */
export function pipsText(pips, seat) {
  const [own, other] = [pips[seat], pips[1 - seat]];
  const lead = own === other ? "" : ` (${own < other ? "−" : "+"}${Math.abs(own - other)})`;
  return ngettext("%(count)s pip", "%(count)s pips", own) + lead;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function drawScore({ score, length }, seat) {
  return [html("b", {}, String(score[seat])), length > 0 && html("small", {}, `/${length}`)];
}

/**
 * @param {{connection: Connection, presenter: Presenter, board: MountedBoard}} page
 * @param {number} seat
 * @returns {HTMLElement}
 */
export function makePlate({ connection, presenter, board }, seat) {
  const plate = buildPlate(connection, seat, colourName(seat));
  const score = html("span", { class: "plate-score", title: gettext("Score") });
  const redrawScore = redrawer(score);
  plate.element.append(score);

  /** @type {{view: View, pips: number[]} | null} */
  let draft = null;

  function draw() {
    const { view } = presenter;
    if (!view) return;
    const { pips } = draft?.view === view && presenter.current ? draft : view;
    plate.show((view.phase === "dice" ? view.turn : decider(view)) === seat, pipsText(pips, seat));
    // The last position does not hold what a forfeit has scored.
    const { frame } = connection;
    const points = (presenter.seq === frame?.seq && frame.outcome?.scores) || view.score;
    redrawScore(points[seat], () => drawScore({ ...view, score: points }, seat));
  }

  presenter.onChange(draw);
  board.onDraft((view, sides) => {
    draft = { view, pips: pipsOf(sides) };
    draw();
  });
  return plate.element;
}
