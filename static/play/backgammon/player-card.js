/** Each player's name, pip count, clock and score. */

import { html, redrawer } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { buildPlayerCard, drawSidePiece } from "../../live/player-card.js";
import { isCancelled } from "../../live/seating.js";
import { decider, pipsOf } from "./position.js";
import { colourName } from "./wording.js";

/** @import { View } from "./types.js" */
/** @import { Page } from "./board.js" */

/** @param {number} seat */
export function drawPiece(seat) {
  return drawSidePiece(colourName(seat));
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
 * @param {Page} page
 * @param {number} seat
 * @param {HTMLElement | null} face an agent's
 * @returns {HTMLElement}
 */
export function makePlayerCard({ connection, playback, board }, seat, face) {
  const card = buildPlayerCard(connection, seat, colourName(seat));
  const score = html("span", { class: "player-score", title: gettext("Score") });
  const redrawScore = redrawer(score);
  card.element.append(score);
  if (face) card.element.prepend(face);

  /** @type {{view: View, pips: number[]} | null} */
  let draft = null;

  function draw() {
    const { view } = playback;
    if (!view) return;
    const { pips } = draft?.view === view && playback.current ? draft : view;
    card.show((view.phase === "dice" ? view.turn : decider(view)) === seat, pipsText(pips, seat));
    // The last position does not hold what a forfeit has scored.
    const { frame } = connection;
    const isLast = playback.seq === frame?.seq && !isCancelled(frame);
    const points = (isLast && frame.outcome?.scores) || view.score;
    redrawScore(points[seat], () => drawScore({ ...view, score: points }, seat));
  }

  playback.onChange(draw);
  board.onDraft((view, sides) => {
    draft = { view, pips: pipsOf(sides) };
    draw();
  });
  return card.element;
}
