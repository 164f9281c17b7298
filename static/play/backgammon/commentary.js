/** Says how the game stands: the status line, brief banners, the result and the spoken log. */

import { announce, byId, fill, html, redrawer } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { drawMatchResult } from "./result.js";
import { actionText, gameResultText, outcomeText, statusText } from "./wording.js";

/** @import { Page } from "./board.js" */

const BANNER_MILLISECONDS = 3000;

/** @param {Page} page */
function mountBanner(page) {
  const banner = byId("banner");
  let timer = 0;
  page.playback.onStep((step, before) => {
    const { seating } = page;
    const { view, actor, action } = step;
    const said = actor >= 0 && action !== "roll" ? `${seating.names[actor]}: ${actionText(step)}` : "";
    const result = view.result ? gameResultText(view.result, seating) : "";
    if (said) announce(`${said} ${result}`);
    const news = [
      view.phase === "opening" && !page.game.holdsAt?.(step) && result,
      view.crawford && view.game !== before.game && gettext("Crawford game: no doubling"),
      action === "reject" && actor !== seating.you && said,
    ].find(Boolean);
    if (!news) return;
    fill(banner, ...(view.game === before.game ? [] : banner.children), html("p", {}, news));
    clearTimeout(timer);
    timer = setTimeout(() => fill(banner), BANNER_MILLISECONDS);
  });
}

/** @param {Page} page */
export function mountCommentary(page) {
  const redrawGame = redrawer(byId("game-number"));
  mountBanner(page);
  page.mountStatus({
    status: (view) => statusText(view, page.seating),
    outcome: (frame) => outcomeText(frame, page.seating),
    result: (frame) => drawMatchResult(page, frame),
  });
  page.playback.onChange(() => {
    const { view } = page.playback;
    if (!view) return;
    redrawGame([view.game, view.crawford], () => [
      view.game > 0 && gettext("Game %(number)s", { number: view.game }),
      view.crawford && html("span", { class: "badge warm" }, gettext("Crawford")),
    ]);
  });
}
