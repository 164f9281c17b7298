/** What the wall says of a game's players. */

import { html, icon } from "../common/dom.js";
import { formatTime } from "../common/figures.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { nameTag } from "./standings.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { HostFrame, WallTile } from "./types.js" */

const LOW_SECONDS = 30;

/** @param {HostFrame} frame */
export function absentees({ students }) {
  /** @type {Set<number | null>} */
  const absent = new Set(students.filter(({ present }) => !present).map(({ id }) => id));
  return absent;
}

/** @param {WallTile} tile */
export function stateOf({ voided, done, seq, note, arriving, interrupted }) {
  if (voided) return gettext("Voided");
  if (note) return note;
  if (interrupted) return gettext("Paused");
  if (arriving) return gettext("Waiting for players");
  return done && seq !== undefined ? gettext("Finished") : "";
}

export function awayMark() {
  const label = gettext("away");
  return html("span", { class: "cls-away", role: "img", title: label }, icon("away"));
}

/**
 * @param {BoardDescriptor} game
 * @param {WallTile} tile
 */
export function scoresOf(game, tile) {
  const scores = tile.scores ? (game.scoresOf?.(tile) ?? tile.scores) : [];
  return scores.map((score) => formatNumber(score, score % 1 ? 1 : 0));
}

/**
 * A line for each player, with the colour of their pieces if there are two.
 * @param {BoardDescriptor} game
 * @param {WallTile} tile
 * @param {Set<number | null>} absent
 */
export function nameLines(game, { players, winner }, absent) {
  const isDuel = players.length > 1;
  return players.map(({ name, bot, student }, seat) =>
    html(
      "span",
      { class: `cls-player ${game.seatClasses?.[seat] ?? ""}`, "data-seat": isDuel && seat },
      nameTag(name, bot),
      !bot && absent.has(student) && awayMark(),
      isDuel && winner === seat && icon("cup"),
    ),
  );
}

/** @param {NonNullable<WallTile["clocks"]>[number]} clock */
export function clockFace({ seconds, running }) {
  const face = html("span", { class: "clock" }, formatTime(seconds));
  face.classList.toggle("running", running);
  face.classList.toggle("low", seconds <= LOW_SECONDS);
  return face;
}

/** @param {WallTile} tile */
export function placeBadge({ place }) {
  return place ? html("b", { class: "cls-place", "data-place": place }, formatNumber(place)) : null;
}
