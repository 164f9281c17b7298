/** Says who plays and how the game stands. */

import { forfeitText, noWinnerText, soleSeat } from "../../live/cast.js";
import { buildPlate } from "../../live/plate.js";
import { mountStatus } from "../../live/status.js";
import { announce } from "../../common/announce.js";
import { byId, html, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/** @import { Page } from "./types.js" */

/**
 * @param {Page} page
 * @returns {import("../../live/cast.js").Cast}
 */
export function castOf({ connection, sides }) {
  const given = connection.frame?.players.map(({ name }) => name) ?? sides;
  return { names: given[0] === given[1] ? sides : given, you: soleSeat(connection) };
}

/**
 * @param {Page} page
 * @param {number} seat
 */
export function makePlate({ connection, presenter, game, sides }, seat) {
  const plate = buildPlate(connection, seat, sides[seat]);
  presenter.onChange(() => {
    const { view } = presenter;
    if (view) plate.show(view.turn === seat, game.holdings(view, seat));
  });
  return plate.element;
}

/** @param {Page} page */
export function mountCommentary(page) {
  const { connection, presenter, game } = page;

  /** @param {number | null} winner */
  function verdict(winner) {
    const { names, you } = castOf(page);
    if (winner === null) return noWinnerText(connection.frame?.forfeit ?? null);
    return winner === you ? gettext("You win!") : gettext("%(name)s wins", { name: names[winner] });
  }

  mountStatus(connection, presenter, {
    status({ turn, ending, check }) {
      const { names, you } = castOf(page);
      if (turn === null) return verdict(ending?.winner ?? null);
      if (check && turn === you) return gettext("You are in check");
      if (check) return gettext("%(name)s is in check", { name: names[turn] });
      const legal = presenter.current && connection.mayAct && connection.frame?.legal;
      const isForced = legal && game.mustCapture?.(legal);
      if (turn === you) return isForced ? gettext("You must capture") : gettext("Your move");
      if (isForced) return gettext("%(name)s must capture", { name: names[turn] });
      return gettext("%(name)s to move", { name: names[turn] });
    },
    outcome: ({ outcome }) => verdict(outcome?.winner ?? null),
    result({ outcome, forfeit, view }) {
      const cause = forfeit && forfeitText(forfeit, castOf(page));
      return [
        html("h2", {}, verdict(outcome?.winner ?? null)),
        html("p", { class: "muted" }, cause || game.endingText(view.ending?.reason ?? "", view)),
      ];
    },
  });
  presenter.onStep(({ actor, label }) =>
    announce(`${castOf(page).names[actor]}: ${game.actionText?.(label) ?? label}`),
  );
  presenter.onChange(() => {
    const number = Math.floor(presenter.seq / 2) + 1;
    setText(byId("game-number"), gettext("Move %(number)s", { number }));
  });
}
