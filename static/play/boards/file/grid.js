/** Describes a one-file game to the board that all games on a grid share. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawText } from "../grid/art.js";
import { PITCH, gridCells, layoutOf } from "../grid/layout.js";
import { drawFront, drawGround, drawLine, inkOn, pieceDrawer } from "./art.js";

/** @import { GridGame, Layout } from "../grid/types.js" */
/** @import { Grid, Look, View } from "./types.js" */

/** @param {string} name such as "b,2" or "1,2" */
const shownName = (name) => name.replace(/^([a-z]),/, "$1");

/** @param {{rows: number, columns: number}} size */
export const marginOf = ({ rows, columns }) => 64 + 2.5 * Math.max(rows, columns);

/**
 * @param {Look} look
 * @param {Grid} grid
 * @returns {GridGame<View> & Required<Pick<GridGame<View>, "pathOf">>}
 */
export function gridGameOf(look, grid) {
  const { notation, columns, fills_from: fillsFrom } = grid;
  const byColumn = Boolean(notation?.by_column);
  const pattern = notation && new RegExp(notation.pattern, "g");
  const places = new Map(notation?.names.map((name, at) => [name, at]));

  /** A board that has changed its size is played by buttons. */
  const fits = (/** @type {View} */ view) => view.rows === grid.rows && view.columns === columns;

  /**
   * @param {View} view
   * @param {number} at
   */
  function nameOf(view, at) {
    if (notation && !byColumn && fits(view)) return shownName(notation.names[at]);
    const [row, column] = [Math.floor(at / view.columns) + 1, at % view.columns];
    const label = (byColumn && notation?.names[column]) || column + 1;
    return gettext("column %(column)s, row %(row)s", { column: label, row });
  }

  /**
   * @param {View} view
   * @param {number} column
   * @param {boolean} isMade whether to give the cell that was filled last, not the next
   */
  function cellOfColumn(view, column, isMade) {
    const cells = Array.from({ length: view.rows }, (_, row) => row * columns + column);
    if (fillsFrom === "bottom") cells.reverse();
    const free = cells.findIndex((at) => view.cells[at] === ".");
    if (!fillsFrom) return cells[0];
    return cells.at(free < 0 ? -1 : Math.max(0, free - Number(isMade))) ?? column;
  }

  /**
   * @param {string} action
   * @param {View} view
   * @param {boolean} [isMade]
   */
  function pathOf(action, view, isMade = false) {
    if (!pattern || !fits(view)) return [];
    const found = [...action.toLowerCase().matchAll(pattern)];
    const named = found.flatMap(([, ...parts]) => places.get(parts.join()) ?? []);
    if (named.length < found.length || named.length > (byColumn ? 1 : 2)) return [];
    return named.map((at) => nameOf(view, byColumn ? cellOfColumn(view, at, isMade) : at));
  }

  /** @param {Layout} layout */
  function drawLabels({ cells }) {
    const [lowest, out] = [grid.rows - 1, (marginOf(grid) + PITCH / 2) / 2];
    const labels = cells.flatMap(({ row, column, x, y }, at) => {
      const across = notation?.across[at % columns];
      const down = notation?.down[Math.floor(at / columns)];
      return [
        row === lowest && across && drawText({ x, y: y + out }, "grid-name", across),
        column === 0 && down && drawText({ x: x - out, y }, "grid-name", down),
      ];
    });
    const group = svg("g", { class: byColumn ? "file-columns" : "file-edges" }, ...labels);
    group.style.setProperty("--lettering-ink", inkOn(look.art.frame));
    return group;
  }

  /** @param {View} view */
  const lineOf = (view) => [...(view.line ?? [])].sort((a, b) => a - b);

  return {
    name: "file",
    title: look.title,
    sample: look.sample,
    stones: grid.has_steps ? undefined : grid.stones,
    falls: byColumn && fillsFrom === "bottom",
    framesLast: !look.art.front,
    dotsChoices: grid.is_restricted && !grid.has_steps,
    pieceNames: Object.fromEntries(
      Object.entries(grid.owners).map(([piece, seat], _, all) => {
        const isOnly = all.filter(([, owner]) => owner === seat).length === 1;
        return [piece, isOnly ? look.sides[seat] : `${look.sides[seat]} ${piece}`];
      }),
    ),
    pathOf,
    lastPath: (view) => (view.last_actor === -1 ? [] : pathOf(view.last ?? "", view, true)),
    spotMeant(spot, view) {
      if (!byColumn || !fits(view)) return spot;
      const at = [...view.cells].findIndex((_, each) => nameOf(view, each) === spot);
      return nameOf(view, cellOfColumn(view, at % columns, false));
    },
    layOut(view, bottom) {
      const cells = gridCells(view, { turned: bottom === 1 && look.art.turns });
      const margin = marginOf(view);
      const named = cells.map((cell, at) => ({ ...cell, name: nameOf(view, at) }));
      return layoutOf(named, { x: margin, y: margin });
    },
    drawGround: (layout) => drawGround(look.art, layout),
    drawFront: (layout, view) => [...drawFront(look.art, layout), fits(view) && drawLabels(layout)],
    drawPiece: pieceDrawer(look),
    drawAimed({ x }, { cells }) {
      const height = cells[cells.length - 1].y + PITCH;
      const box = { x: x - PITCH / 2, y: -PITCH / 2, width: PITCH, height, rx: 20 };
      return byColumn && svg("rect", { class: "grid-open", ...box });
    },
    drawOver: (view, { cells }) => (view.line?.length ? drawLine(lineOf(view).map((at) => cells[at])) : []),
    remark(view) {
      const cells = lineOf(view).map((at) => nameOf(view, at)).join("; ");
      return cells && gettext("The winning line: %(cells)s", { cells });
    },
    materialText: () => "",
  };
}
