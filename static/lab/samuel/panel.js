/** Samuel's panel: Alpha at play, its coefficients beside Beta's, and one search. */

import { mount as mountBoard } from "../../play/boards/checkers/board.js";
import { fill, html, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { playExhibition } from "../exhibition.js";
import { makeCoefficients } from "./coefficients.js";
import { makeSearch } from "./search.js";

/** @import { View } from "../../play/boards/checkers/squares.js" */
/** @import { ExhibitionScene, Panel, Turn } from "../types.js" */
/** @import { Term } from "./coefficients.js" */
/** @import { Log } from "./trace.js" */

/**
 * @param {HTMLElement} element
 * @returns {Panel<ExhibitionScene<View> & {terms: Term[], tally: number[], search: Log}>}
 */
export function mount(element) {
  const [square, tally] = [html("div", { class: "samuel-board" }), html("p", { class: "small" })];
  const [board, coefficients, search] = [mountBoard(square), makeCoefficients(), makeSearch()];
  const exhibition = playExhibition((/** @type {Turn<View>} */ { view }, _, follows) =>
    follows ? board.animate(view, { haste: 1 }) : board.show(view),
  );
  const game = html(
    "section",
    { class: "stack" },
    html("h3", {}, gettext("Alpha plays itself")),
    square,
    tally,
  );
  const panel = html("div", { class: "samuel-panel" }, game, coefficients.element, search.element);

  return {
    show(scene) {
      if (!panel.isConnected) fill(element, html("div", { class: "samuel-room" }, panel));
      const [wins, draws, losses] = scene.tally;
      const text = gettext(
        "In training against Beta: %(wins)s won, %(draws)s drawn, %(losses)s lost. After each win, Beta copies Alpha.",
        { wins, draws, losses },
      );
      setText(tally, text);
      exhibition.show(scene);
      coefficients.show(scene.terms);
      search.show(scene.search);
    },
    close() {
      exhibition.close();
      search.close();
    },
  };
}
