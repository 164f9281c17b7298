/** Every game at once, each as large as the wall allows. */

import { html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { absentees, clockFace, nameLines, placeBadge, scoresOf, stateOf } from "./players.js";
import { nameShortener } from "./short-names.js";

/** @import { BoardDescriptor, Tile } from "../live/board.js" */
/** @import { HostActivity, HostFrame, WallTile } from "./types.js" */

/** In em: between tiles, a name's line, the figures beside a board, and a tile's padding. */
const [GAP, LINE, SIDE, PADDING] = [0.25, 1.25, 3.9, 0.15];
/** The least widths of a board, and of tiles that leave names more and more room. */
const [SMALLEST, WIDTHS] = [2, [8, 7, 6]];

/**
 * The widths, in em, at which `count` tiles fill the room best. The letters never shrink.
 * @param {number} count
 * @param {{width: number, height: number}} room
 * @param {number} shape
 * @param {number} players on a tile
 */
function bestLayout(count, { width, height }, shape, players) {
  const layouts = Array.from({ length: Math.max(count, 1) }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(Math.max(count, 1) / (at + 1))];
    const across = (width - GAP * (columns - 1)) / columns;
    const down = (height - GAP * (rows - 1)) / rows - LINE * players - PADDING;
    const board = Math.min(across - SIDE - 2 * PADDING, down * shape);
    return { board, tile: Math.min(across, Math.max(board + SIDE + 2 * PADDING, 14)) };
  });
  for (const least of WIDTHS) {
    const wide = layouts.filter(({ tile }) => tile >= least + players - 1);
    const [best] = wide.sort((one, other) => other.board - one.board);
    if (best?.board >= SMALLEST) return best;
  }
  // Too many for one screen, so the wall scrolls.
  const columns = Math.max(1, Math.floor(width / WIDTHS[0]));
  const tile = (width - GAP * (columns - 1)) / columns;
  return { tile, board: tile - SIDE - 2 * PADDING };
}

/**
 * What stands beside a board: the clocks of a duel, the place, and the score.
 * @param {BoardDescriptor} game
 * @param {WallTile} tile
 */
function figuresOf(game, tile) {
  if (tile.clocks) return tile.clocks.map(clockFace);
  return [placeBadge(tile), html("strong", {}, scoresOf(game, tile).join(":"))];
}

/**
 * @param {BoardDescriptor} game
 * @param {HostActivity} activity
 * @param {() => void} enlarge
 */
function createTile(game, { scenery, counts_moves: countsMoves }, enlarge) {
  const [board, veil, caption, side] = ["board", "veil", "caption", "side"].map((name) =>
    html("span", { class: `cls-${name}` }),
  );
  const picture = html("span", { class: "cls-picture", "aria-hidden": "true" }, board);
  const body = html("span", { class: "cls-body" }, picture, side, veil);
  const element = html("button", { type: "button", class: "cls-tile" }, caption, body);
  element.addEventListener("click", enlarge);
  const [redrawCaption, redrawSide, redrawVeil] = [caption, side, veil].map(redrawer);
  /** @type {Tile | null} */
  let mounted = null;
  /** @type {number | undefined} */
  let shownSeq;

  /**
   * @param {WallTile} tile
   * @param {Set<number | null>} absent
   */
  function draw(tile, absent) {
    const { view, seq, players, progress, scores, done, winner, place, clocks } = tile;
    if (view && seq !== shownSeq) {
      (mounted ??= game.mountTile(board, { scenery })).show(view);
      shownSeq = seq;
    }
    board.hidden = !view;
    element.disabled = seq === undefined;
    element.classList.toggle("done", done);
    const away = players.map(({ student }) => absent.has(student));
    redrawCaption([players, winner, away], () => nameLines(game, tile, absent));
    redrawSide([scores, winner, place, clocks], () => figuresOf(game, tile));
    // A faded board says that its game is over, and leaves the score in view.
    const isTold = !view || (done && countsMoves);
    const state = stateOf({ ...tile, done: false }) || (isTold ? progress : "");
    redrawVeil(state, () => [state && html("span", { class: tile.note ? "warm" : null }, state)]);
  }
  return { element, draw };
}

/**
 * @param {BoardDescriptor} game
 * @param {(bout: number) => void} enlarge
 * @returns {import("./scenes.js").Scene<HostFrame>}
 */
export function gridScene(game, enlarge) {
  const element = html("div", { class: "cls-grid" });
  /** @type {Map<number, ReturnType<typeof createTile>>} */
  let cells = new Map();
  let lines = 1;
  const shortenNames = nameShortener(element);

  function fit() {
    const em = parseFloat(getComputedStyle(element).fontSize);
    const room = { width: (element.clientWidth - 1) / em, height: (element.clientHeight - 1) / em };
    const { board, tile } = bestLayout(cells.size, room, game.shape, lines);
    element.style.setProperty("--width", `${Math.floor(board * em)}px`);
    element.style.setProperty("--tile-width", `${Math.floor(tile * em)}px`);
    shortenNames();
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    const { activity } = frame;
    if (!activity?.tiles) return;
    const { tiles } = activity;
    if (String([...cells.keys()]) !== String(tiles.map(({ bout }) => bout))) {
      const cellOf = (/** @type {number} */ bout) =>
        cells.get(bout) ?? createTile(game, activity, () => enlarge(bout));
      cells = new Map(tiles.map(({ bout }) => [bout, cellOf(bout)]));
      lines = Math.max(1, ...tiles.map(({ players }) => players.length));
      element.replaceChildren(...[...cells.values()].map((cell) => cell.element));
      fit();
    }
    const absent = absentees(frame);
    for (const tile of tiles) cells.get(tile.bout)?.draw(tile, absent);
    shortenNames();
  }

  element.dataset.empty = gettext("Boards appear here as students arrive.");
  element.style.setProperty("--shape", String(game.shape));
  new ResizeObserver(fit).observe(element);
  return { element, draw };
}
