/** Every game at once, each as large as the wall allows. */

import { formatTime } from "../live/clock.js";
import { html, icon, redrawer } from "../site/dom.js";
import { formatNumber, gettext } from "../site/i18n.js";
import { nameTag } from "./standings.js";

/** @import { Tile, TileModule } from "../live/tile.js" */
/** @import { HostActivity, HostFrame, WallTile } from "./types.js" */

const [GAP, SMALLEST, LARGEST] = [8, 96, 560];
const [SMALLEST_TEXT, LARGEST_TEXT] = [13, 24];
const LOW_SECONDS = 30;

/**
 * The width at which `count` tiles fill the room best.
 * @param {number} count
 * @param {{width: number, height: number}} room
 * @param {number} shape
 * @param {number} caption the height of a tile's text, in pixels
 */
function bestWidth(count, { width, height }, shape, caption) {
  const widths = Array.from({ length: count }, (_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(count / (at + 1))];
    const across = (width - GAP * (columns - 1)) / columns;
    return Math.min(across, ((height - GAP * (rows - 1)) / rows - caption) * shape);
  });
  return Math.floor(Math.min(LARGEST, Math.max(SMALLEST, ...widths)));
}

/** @param {NonNullable<WallTile["clocks"]>[number]} clock */
function clockFace({ seconds, running }) {
  const face = html("span", { class: "clock" }, formatTime(seconds));
  face.classList.toggle("running", running);
  face.classList.toggle("low", seconds <= LOW_SECONDS);
  return face;
}

/**
 * A line for each player.
 * @param {TileModule} game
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
      { class: `cls-player ${game.SEAT_CLASSES?.[seat] ?? ""}`, "data-seat": isDuel && seat },
      place ? html("b", { "data-place": place }, formatNumber(place)) : null,
      nameTag(name, bot),
      !bot && absent.has(student) && html("span", { class: "badge warm" }, gettext("away")),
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
 * @param {TileModule} game
 * @param {HostActivity} activity
 * @param {() => void} enlarge
 */
function createCell(game, { scenery }, enlarge) {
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
 * @param {TileModule} game
 * @param {(bout: number) => void} enlarge
 */
export function gridScene(game, enlarge) {
  const element = html("div", { class: "cls-grid" });
  /** @type {Map<number, ReturnType<typeof createCell>>} */
  let cells = new Map();
  let lines = 1;

  function fit() {
    const room = { width: element.clientWidth - 1, height: element.clientHeight - 1 };
    // Names grow with their boards, so that the back row can read them.
    const rough = bestWidth(cells.size, room, game.SHAPE, 0);
    const letters = Math.round(Math.min(LARGEST_TEXT, Math.max(SMALLEST_TEXT, rough / 11)));
    const width = bestWidth(cells.size, room, game.SHAPE, Math.ceil(1.35 * lines * letters));
    element.style.fontSize = `${letters}px`;
    element.style.setProperty("--width", `${width}px`);
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    const { activity } = frame;
    if (!activity?.tiles) return;
    const { tiles } = activity;
    if (String([...cells.keys()]) !== String(tiles.map(({ bout }) => bout))) {
      const cellOf = (/** @type {number} */ bout) =>
        cells.get(bout) ?? createCell(game, activity, () => enlarge(bout));
      cells = new Map(tiles.map(({ bout }) => [bout, cellOf(bout)]));
      lines = Math.max(1, ...tiles.map(({ players }) => players.length));
      element.replaceChildren(...[...cells.values()].map((cell) => cell.element));
      fit();
    }
    const absent = absentees(frame);
    for (const tile of tiles) cells.get(tile.bout)?.draw(tile, absent);
  }

  element.dataset.empty = gettext("Boards appear here as students arrive.");
  element.style.setProperty("--shape", String(game.SHAPE));
  new ResizeObserver(fit).observe(element);
  return { element, draw };
}
