/** TD-Gammon playing itself, beside its opening plays. */

import { mount as mountBoard } from "../../play/backgammon/board.js";
import { fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { playExhibition } from "../exhibition.js";
import { mountOpenings } from "./openings.js";

/** @import { View } from "../../play/backgammon/types.js" */
/** @import { ExhibitionScene, Panel, Turn } from "../types.js" */
/** @import { Openings } from "./openings.js" */

/**
 * @param {HTMLElement} element
 * @returns {Panel<ExhibitionScene<View> & Openings>}
 */
export function mount(element) {
  const [table, openings] = [html("div", { class: "td-board" }), html("div", { class: "stack" })];
  const game = html("div", { class: "stack" }, html("h2", {}, gettext("It plays itself")), table);
  fill(element, html("div", { class: "stack roomy td-panel" }, game, openings));
  const board = mountBoard(table, () => {});
  board.configure({ numbering: 0, tempo: 170 });
  const drawOpenings = mountOpenings(openings);
  const exhibition = playExhibition(async (/** @type {Turn<View>} */ turn, _, follows) => {
    if (!follows) return board.show(turn.drawn ?? turn.view);
    return board.animate(turn.drawn ?? turn.view);
  });
  return {
    show(scene, run) {
      exhibition.show(scene);
      drawOpenings(scene, run);
    },
    close: exhibition.close,
  };
}
