/** Each player's name, pip count, clock and score. */

import { describePlayer, drawPlayer } from "../live/cast.js";
import { mountClock } from "../live/clock.js";
import { html, redrawer } from "../site/dom.js";
import { gettext, ngettext } from "../site/i18n.js";
import { decider, pipsOf } from "./position.js";
import { colourName } from "./wording.js";

/** @import { MountedBoard } from "./board.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Connection, View } from "./types.js" */

/** @param {number} seat */
export function drawPiece(seat) {
  return html("span", { class: "plate-piece", role: "img", "aria-label": colourName(seat) });
}

/**
 * @param {number[]} pips
 * @param {number} seat
 */
export function drawPips(pips, seat) {
  const [own, other] = [pips[seat], pips[1 - seat]];
  const lead = own === other ? "" : ` (${own < other ? "−" : "+"}${Math.abs(own - other)})`;
  const text = ngettext("%(count)s pip", "%(count)s pips", own) + lead;
  return html("span", { class: "plate-pips" }, text);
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
  const who = html("span", { class: "plate-who" });
  const clock = html("span");
  const score = html("span", { class: "plate-score", title: gettext("Score") });
  const plate = html(
    "div",
    { class: `plate seat-${seat}`, "data-seat": seat },
    drawPiece(seat),
    who,
    clock,
    score,
  );
  const [redrawWho, redrawScore] = [who, score].map(redrawer);
  mountClock(clock, connection, seat);

  /** @type {{view: View, pips: number[]} | null} */
  let draft = null;

  function draw() {
    const { view } = presenter;
    if (!view || !connection.frame) return;
    const player = describePlayer(connection, connection.frame, seat);
    const { pips } = draft?.view === view && presenter.current ? draft : view;
    plate.classList.toggle("on-turn", (view.phase === "dice" ? view.turn : decider(view)) === seat);
    redrawWho([player, pips], () => [drawPlayer(player), drawPips(pips, seat)]);
    redrawScore(view.score[seat], () => drawScore(view, seat));
  }

  presenter.onChange(draw);
  board.onDraft((view, sides) => {
    draft = { view, pips: pipsOf(sides) };
    draw();
  });
  return plate;
}
