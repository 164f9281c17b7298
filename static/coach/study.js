/** What the coach's pages share: a board between two players' cards, and its keys. */

import { byId, fill, html } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { listenForShortcuts } from "../common/input.js";
import { mount } from "../play/backgammon/board.js";
import { drawPiece, drawScore, pipsText } from "../play/backgammon/player-card.js";
import { decider } from "../play/backgammon/position.js";
import { mountSettings } from "../play/backgammon/settings.js";

/** @import { View } from "../play/backgammon/types.js" */

/** The game page's settings apply here too. */
export const { mirrored, tempo } = mountSettings(html("div"), () => {})();

/**
 * @param {View} view
 * @param {string[]} names
 * @param {number} near the seat at the bottom
 */
export function drawPlayerCards(view, names, near) {
  for (const seat of [0, 1]) {
    const crawford = view.crawford && view.score[seat] === view.length - 1;
    const name = html(
      "strong",
      {},
      html("bdi", {}, names[seat]),
      crawford && html("span", { class: "badge warm" }, gettext("Crawford")),
    );
    const pips = html("span", { class: "player-material" }, pipsText(view.pips, seat));
    const card = html(
      "div",
      { class: `player-card seat-${seat} ${decider(view) === seat ? "on-turn" : ""}` },
      drawPiece(seat),
      html("span", { class: "player-name" }, name, pips),
      html("span", { class: "player-score", title: gettext("Score") }, ...drawScore(view, seat)),
    );
    fill(byId(seat === near ? "near" : "far"), card);
  }
}

/**
 * @param {(action: string) => void} send
 * @param {(key: string) => boolean} press gets the keys that the board does not use
 */
export function mountStudy(send, press) {
  const board = mount(byId("board"), send);
  // A position under study stays until the visitor moves on.
  board.configure({ autoPass: false });
  document.getElementById("tabs")?.addEventListener("click", revealPanel);
  listenForShortcuts((key) => board.press(key) || press(key));

  /**
   * @param {View} view
   * @param {string[]} names
   * @param {number} near
   */
  function show(view, names, near) {
    board.configure({ seat: near, mirrored, tempo, numbering: decider(view) });
    // A copy, so that the board does not take up a move that was begun here before.
    board.show({ ...view });
    drawPlayerCards(view, names, near);
  }

  return { board, show };
}

/** On an upright screen the panel starts out of sight. The board and its buttons stay in view. */
export function revealPanel() {
  const [stage, tools] = [".stage", ".tools"].map((part) =>
    document.querySelector(part)?.getBoundingClientRect(),
  );
  const scrolls = document.documentElement.scrollHeight > innerHeight;
  if (scrolls && stage && tools) scrollBy({ top: tools.top - stage.height });
}

/** @param {unknown} [error] to show above the panel, or nothing to clear it */
export function complain(error) {
  fill(byId("problem"), error ? html("p", { class: "notice" }, messageOf(error)) : null);
}
