/** What the coach's pages share: a board between two players' plates, and its keys. */

import { mount } from "../play/backgammon/board.js";
import { drawPiece, pipsText, drawScore } from "../play/backgammon/plates.js";
import { decider } from "../play/backgammon/position.js";
import { mountSettings } from "../play/backgammon/settings.js";
import { byId, fill, html, isTaken, keepKeysAfterClicks } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";

/** @import { View } from "../play/backgammon/types.js" */

/** The game page's settings apply here too. */
export const { mirrored, tempo } = mountSettings(html("div"), () => {})();

/**
 * @param {View} view
 * @param {string[]} names
 * @param {number} near the seat at the bottom
 */
export function drawPlates(view, names, near) {
  for (const seat of [0, 1]) {
    const crawford = view.crawford && view.score[seat] === view.length - 1;
    const name = html(
      "strong",
      {},
      html("bdi", {}, names[seat]),
      crawford && html("span", { class: "badge warm" }, gettext("Crawford")),
    );
    const pips = html("span", { class: "plate-pips" }, pipsText(view.pips, seat));
    const plate = html(
      "div",
      { class: `plate seat-${seat} ${decider(view) === seat ? "on-turn" : ""}` },
      drawPiece(seat),
      html("span", { class: "plate-who" }, name, pips),
      html("span", { class: "plate-score", title: gettext("Score") }, ...drawScore(view, seat)),
    );
    fill(byId(seat === near ? "near" : "far"), plate);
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
  keepKeysAfterClicks();
  document.getElementById("tabs")?.addEventListener("click", revealPanel);
  document.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (isTaken(event) || (event.repeat && !key.startsWith("Arrow"))) return;
    if (board.press(key) || press(key)) event.preventDefault();
  });

  /**
   * @param {View} view
   * @param {string[]} names
   * @param {number} near
   */
  function show(view, names, near) {
    board.configure({ seat: near, mirrored, tempo, numbering: decider(view) });
    // A copy, so that the board does not take up a move that was begun here before.
    board.show({ ...view });
    drawPlates(view, names, near);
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
