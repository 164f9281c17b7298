/** The n-tuple network at play, beside the tiles that it reaches and the tuples that it sees. */

import { fill, html, redrawer, setText } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { mount as mountBoard } from "../../play/twenty48/board.js";
import { playExhibition } from "../exhibition.js";

/** @import { ExhibitionScene, Panel, Turn } from "../types.js" */
/** @typedef {{shapes: number[][], largest_tiles: [number, number][]}} Facts */

const CELLS = 16;
const TILES_SHOWN = 6;

/** @param {number[]} shape */
function drawShape(shape) {
  const cells = Array.from({ length: CELLS }, (_, cell) =>
    html("i", { "data-seen": shape.includes(cell) }),
  );
  const label = gettext("Cells %(cells)s", { cells: shape.map((cell) => cell + 1).join(", ") });
  return html("span", { class: "nt-shape", role: "img", "aria-label": label }, ...cells);
}

/** @param {Facts} facts */
function drawFacts({ shapes, largest_tiles: tiles }) {
  const games = tiles.reduce((sum, [, count]) => sum + count, 0);
  const rows = tiles.slice(-TILES_SHOWN).map(([tile, count]) => {
    const bar = html("progress", { value: count, max: games, "aria-hidden": "true" });
    return row(String(tile), [bar, percent(count / games, 1)]);
  });
  return [
    html("h2", {}, gettext("How far its last games came")),
    table([gettext("Largest tile"), "", gettext("Games")], rows.reverse(), "nt-tiles"),
    html("h2", {}, gettext("What it sees")),
    html("div", { class: "row" }, ...shapes.map(drawShape)),
    html("p", { class: "muted small" }, gettext("Each tuple is also turned and mirrored.")),
  ];
}

/**
 * @param {HTMLElement} element
 * @returns {Panel<ExhibitionScene<string> & Facts>}
 */
export function mount(element) {
  const [square, score, facts] = [html("div"), html("strong"), html("div", { class: "stack" })];
  const heading = html("div", { class: "row spread" }, html("h2", {}, gettext("It plays")), score);
  const game = html("div", { class: "stack" }, heading, square);
  fill(element, html("div", { class: "stack roomy nt-panel" }, game, facts));
  const [board, redraw] = [mountBoard(square), redrawer(facts)];
  const exhibition = playExhibition((/** @type {Turn<string>} */ turn, milliseconds, follows) => {
    const [points, digits] = (turn.drawn ?? turn.view).split(" ");
    const cells = [...digits].map((digit) => (digit === "0" ? 0 : 2 ** parseInt(digit, 36)));
    if (follows) board.animate({ cells, last: turn }, milliseconds);
    else board.show({ cells });
    setText(score, gettext("%(points)s points", { points: formatNumber(Number(points)) }));
  });
  return {
    show(scene) {
      exhibition.show(scene);
      redraw(scene.largest_tiles, () => drawFacts(scene));
    },
    close: exhibition.close,
  };
}
