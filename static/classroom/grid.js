/** Every game at once, each as large as the wall allows. */

import { html, icon, redrawer } from "../common/dom.js";
import { formatTime } from "../common/figures.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { nameShortener } from "./short-names.js";
import { nameTag } from "./standings.js";

/** @import { BoardDescriptor, Tile } from "../live/board.js" */
/** @import { HostActivity, HostFrame, WallTile } from "./types.js" */

const [GAP, SMALLEST, LARGEST] = [8, 40, 560];
const [SMALLEST_TEXT, LARGEST_TEXT] = [13, 24];
const LINE_HEIGHT = 1.35;
/** Widths of a caption in em: for a name beside its score, and the least for one player and two. */
const [ROOMY, LEAST_SOLO, LEAST_DUEL] = [11, 6.75, 9];
/** How much of that least width is left where the tiles would not fit otherwise. */
const SQUEEZED = 0.75;
const LOW_SECONDS = 30;

/**
 * The sizes, in pixels, at which `count` tiles fill the room best. A tile may be wider than its
 * board, for the sake of the names.
 * @param {number} count
 * @param {{width: number, height: number}} room
 * @param {number} shape
 * @param {number} players on a tile
 */
function bestLayout(count, { width, height }, shape, players) {
  const layouts = Array.from({ length: Math.max(count, 1) }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(count / (at + 1))];
    const across = Math.min(LARGEST, (width - GAP * (columns - 1)) / columns);
    const down = (height - GAP * (rows - 1)) / rows;
    // Names grow with their boards, so that the back row can read them.
    const rough = Math.min(across, down * shape) / ROOMY;
    const letters = Math.floor(Math.min(LARGEST_TEXT, Math.max(SMALLEST_TEXT, rough)));
    const stacked = players === 1 && across < ROOMY * letters;
    const caption = Math.ceil(LINE_HEIGHT * letters * (stacked ? 2 : players));
    const board = Math.min(across, (down - caption) * shape);
    return { board, tile: Math.max(board, Math.min(across, ROOMY * letters)), letters, stacked };
  });
  const least = SMALLEST_TEXT * (players > 1 ? LEAST_DUEL : LEAST_SOLO);
  const [readable, squeezed] = [least, least * SQUEEZED].map((wanted) =>
    layouts.filter(({ tile }) => tile >= wanted),
  );
  for (const choices of [readable, squeezed]) {
    const [best] = [...choices].sort((one, other) => other.board - one.board);
    if (best?.board >= SMALLEST) return best;
  }
  // Too many for one screen, so the wall scrolls.
  const densest = readable[readable.length - 1] ?? layouts[0];
  return { ...densest, board: densest.tile };
}

/** @param {NonNullable<WallTile["clocks"]>[number]} clock */
function clockFace({ seconds, running }) {
  const face = html("span", { class: "clock" }, formatTime(seconds));
  face.classList.toggle("running", running);
  face.classList.toggle("low", seconds <= LOW_SECONDS);
  return face;
}

function awayMark() {
  const word = html("span", {}, gettext("away"));
  return html("span", { class: "badge warm cls-away", title: gettext("away") }, icon("away"), word);
}

/**
 * A line for each player.
 * @param {BoardDescriptor} game
 * @param {WallTile} tile
 * @param {Set<number | null>} absent
 */
export function playerLines(game, tile, absent) {
  const { players, winner, place, clocks } = tile;
  const scores = (tile.scores ? (game.scoresOf?.(tile) ?? tile.scores) : []).map((score) =>
    formatNumber(score, score % 1 ? 1 : 0),
  );
  const isDuel = players.length > 1;
  return players.map(({ name, bot, student }, seat) =>
    html(
      "span",
      { class: `cls-player ${game.seatClasses?.[seat] ?? ""}`, "data-seat": isDuel && seat },
      place ? html("b", { "data-place": place }, formatNumber(place)) : null,
      nameTag(name, bot),
      !bot && absent.has(student) && awayMark(),
      isDuel && winner === seat && icon("cup"),
      clocks && clockFace(clocks[seat]),
      html(
        "strong",
        { class: isDuel && scores.every((score) => score === formatNumber(0)) && "level" },
        isDuel ? (scores[seat] ?? formatNumber(0)) : scores.join(":"),
      ),
    ),
  );
}

/** @param {HostFrame} frame */
export function absentees({ students }) {
  return new Set(students.filter(({ present }) => !present).map(({ id }) => id));
}

/** @param {WallTile} tile */
export function stateOf({ voided, done, seq, note, arriving, interrupted }) {
  if (voided) return gettext("Voided");
  if (note) return note;
  if (interrupted) return gettext("Paused");
  if (arriving) return gettext("Waiting for players");
  return done && seq !== undefined ? gettext("Finished") : "";
}

/**
 * @param {BoardDescriptor} game
 * @param {HostActivity} activity
 * @param {() => void} enlarge
 */
function createTile(game, { scenery }, enlarge) {
  const [board, veil] = [html("span", { class: "cls-board" }), html("span", { class: "cls-veil" })];
  const caption = html("span", { class: "cls-caption" });
  const picture = html("span", { class: "cls-picture", "aria-hidden": "true" }, board, veil);
  const element = html("button", { type: "button", class: "cls-tile" }, picture, caption);
  element.addEventListener("click", enlarge);
  const [redrawCaption, redrawVeil] = [redrawer(caption), redrawer(veil)];
  /** @type {Tile | null} */
  let mounted = null;
  /** @type {number | undefined} */
  let shownSeq;

  /**
   * @param {WallTile} tile
   * @param {Set<number | null>} absent
   */
  function draw(tile, absent) {
    const { view, seq, players, progress } = tile;
    if (view && seq !== shownSeq) {
      (mounted ??= game.mountTile(board, { scenery })).show(view);
      shownSeq = seq;
    }
    board.hidden = !view;
    element.disabled = seq === undefined;
    element.classList.toggle("done", tile.done);
    const [state, away] = [stateOf(tile), players.map(({ student }) => absent.has(student))];
    const { scores, done, winner, place, clocks } = tile;
    redrawCaption([players, scores, done, winner, place, clocks, away], () =>
      playerLines(game, tile, absent),
    );
    redrawVeil([state, view ? "" : progress], () => [
      !view && html("span", {}, progress),
      state && html("span", { class: tile.note ? "badge warm" : "badge" }, state),
    ]);
  }
  return { element, draw };
}

/**
 * @param {BoardDescriptor} game
 * @param {(bout: number) => void} enlarge
 */
export function gridScene(game, enlarge) {
  const element = html("div", { class: "cls-grid" });
  /** @type {Map<number, ReturnType<typeof createTile>>} */
  let cells = new Map();
  let lines = 1;
  const shortenNames = nameShortener(element);

  function fit() {
    const room = { width: element.clientWidth - 1, height: element.clientHeight - 1 };
    const { board, tile, letters, stacked } = bestLayout(cells.size, room, game.shape, lines);
    element.style.fontSize = `${letters}px`;
    element.style.setProperty("--width", `${Math.floor(board)}px`);
    element.style.setProperty("--tile-width", `${Math.floor(tile)}px`);
    element.classList.toggle("stacked", stacked);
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
