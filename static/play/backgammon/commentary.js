/** Says how the game stands: the status line, brief banners, the result and the spoken log. */

import { forfeitText } from "../../live/cast.js";
import { mountStatus } from "../../live/status.js";
import { announce } from "../../common/announce.js";
import { byId, fill, html, redrawer } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { actionText, castOf, gameResultText, outcomeText, statusText } from "./wording.js";

/** @import { Presenter } from "./presenter.js" */
/** @import { Connection, Frame } from "./types.js" */
/** @import { Cast } from "./wording.js" */

const BANNER_MILLISECONDS = 3000;

/**
 * @param {Frame} frame a finished one
 * @param {Cast} cast
 */
function endingText({ forfeit, view }, cast) {
  if (forfeit) return forfeitText(forfeit, cast);
  return view.result ? gameResultText(view.result, cast) : "";
}

/**
 * @param {Connection} connection
 * @param {Presenter} presenter
 */
function mountBanner(connection, presenter) {
  const banner = byId("banner");
  let timer = 0;
  presenter.onStep((step, before) => {
    const cast = castOf(connection);
    const { view, actor, action } = step;
    const said = actor >= 0 && action !== "roll" ? `${cast.names[actor]}: ${actionText(step)}` : "";
    const result = view.result ? gameResultText(view.result, cast) : "";
    if (said) announce(`${said} ${result}`);
    const news = [
      view.phase === "opening" && result,
      view.crawford && view.game !== before.game && gettext("Crawford game: no doubling"),
      action === "reject" && actor !== cast.you && said,
    ].find(Boolean);
    if (!news) return;
    fill(banner, ...(view.game === before.game ? [] : banner.children), html("p", {}, news));
    clearTimeout(timer);
    timer = setTimeout(() => fill(banner), BANNER_MILLISECONDS);
  });
}

/**
 * @param {Connection} connection
 * @param {Presenter} presenter
 */
export function mountCommentary(connection, presenter) {
  const redrawGame = redrawer(byId("game-number"));
  mountBanner(connection, presenter);
  mountStatus(connection, presenter, {
    status: (view) => statusText(view, castOf(connection)),
    outcome: (frame) => outcomeText(frame, castOf(connection)),
    result: (frame) => drawResult(frame, castOf(connection)),
  });
  presenter.onChange(() => {
    const { view } = presenter;
    if (!view) return;
    redrawGame([view.game, view.crawford], () => [
      view.game > 0 && gettext("Game %(number)s", { number: view.game }),
      view.crawford && html("span", { class: "badge warm" }, gettext("Crawford")),
    ]);
  });
}

/**
 * @param {Frame} frame
 * @param {Cast} cast
 */
function drawResult(frame, cast) {
  const seats = cast.you === 1 ? [1, 0] : [0, 1];
  const [left, right] = seats.map((seat) =>
    html("span", { class: `swatch seat-${seat}` }, String(frame.outcome?.scores[seat])),
  );
  return [
    html("h2", {}, outcomeText(frame, cast)),
    html("p", { class: "final-score" }, left, "–", right),
    html("p", { class: "muted" }, endingText(frame, cast)),
  ];
}
