/** The scenes made of lanes: games whose boards stay secret, and any standings. */

import { formatNumber, gettext } from "../common/i18n.js";
import { createLanes } from "./lanes.js";
import { absentees, awayMark, stateOf } from "./players.js";
import { figure, withoutCommonNote } from "./standings.js";
import { play } from "./wall-sound.js";

/** @import { Scene } from "./scenes.js" */
/** @import { HostFrame, Standings } from "./types.js" */

const LEAD_MILLISECONDS = 4000;

/**
 * Only scores and progress show, so it gives no move away. Where moves are graded, a score says
 * nothing, and the bars show how far each game has come.
 * @param {(bout: number) => void} enlarge
 * @returns {Scene<HostFrame>}
 */
export function raceScene(enlarge) {
  const lanes = createLanes(enlarge);
  let [leader, cheeredAt] = [0, performance.now()];

  /** @param {number} key */
  function cheer(key) {
    if (leader && key !== leader && performance.now() - cheeredAt > LEAD_MILLISECONDS) {
      cheeredAt = performance.now();
      play("lead");
    }
    leader = key;
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    if (!frame.activity) return;
    const { tiles = [], standings, graded, rule = "" } = frame.activity;
    const absent = absentees(frame);
    const rows = new Map(standings.rows.map(({ entrant, place }, at) => [entrant, { at, place }]));
    const lengths = tiles.map(({ seq, scores }) => (graded ? seq : scores?.[0]) ?? 0);
    const racing = tiles.map((tile, at) => {
      const [{ entrant, student, name, bot }] = tile.players;
      const row = graded ? undefined : rows.get(entrant);
      return {
        key: tile.bout,
        order: row?.at ?? at,
        name,
        isProgram: bot,
        place: row?.place ?? null,
        note: stateOf({ ...tile, done: false }) || tile.progress,
        figures: graded ? [] : [formatNumber(lengths[at])],
        share: graded && tile.done ? 1 : lengths[at] / Math.max(1, ...lengths),
        mark: !bot && absent.has(student) && awayMark(),
        done: tile.done,
      };
    });
    racing.sort((one, other) => one.order - other.order);
    const empty = gettext("Players appear here as they arrive.");
    lanes.draw(racing, graded ? [] : [standings.columns[0].label], rule, empty);
    if (racing[0]?.place) cheer(racing[0].key);
  }
  return { element: lanes.element, draw };
}

/**
 * Each value as a share of the best, which may be the lowest.
 * @param {Standings} standings
 */
function sharesOf({ rows }) {
  const values = rows.map(({ cells }) => cells[0]);
  const placed = rows.flatMap(({ place, cells }) => (place ? (cells[0] ?? []) : []));
  const known = values.flatMap((value) => value ?? []);
  const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
  const isFalling = placed[0] < placed[placed.length - 1];
  return values.map((value) => {
    if (value === null) return 0;
    const share = (value - least) / (most - least || 1);
    return isFalling ? 1 - 0.9 * (share - (Math.min(...known) - least) / (most - least)) : share;
  });
}

/**
 * @typedef {{standings?: Standings, curves?: Record<number, number[]>, rule?: string}} Table
 * @param {(frame: HostFrame) => Table | null} tableOf
 * @returns {Scene<HostFrame>}
 */
export function standingsScene(tableOf) {
  const lanes = createLanes();

  /** @param {HostFrame} frame */
  function draw(frame) {
    const { standings, curves = {}, rule } = tableOf(frame) ?? {};
    if (!standings) return;
    const [columns, rows] = [standings.columns, withoutCommonNote(standings.rows)];
    const shares = sharesOf(standings);
    const heights = Object.values(curves).flat();
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const shown = rows.map(({ entrant, name, is_agent: isProgram, place, note, cells }, at) => ({
      ...{ key: entrant, name, isProgram, place, note, share: shares[at] },
      figures: columns.flatMap((each, index) => (each.minor ? [] : figure(cells[index], each))),
      curve: curves[entrant]?.map((value) => (value - low) / (high - low || 1)),
    }));
    const labels = columns.filter(({ minor }) => !minor).map(({ label }) => label);
    const footnote = (!rows.length && rule) || standings.rule;
    lanes.draw(shown, labels, footnote, gettext("Nobody has a result yet."));
  }
  return { element: lanes.element, draw, tune: "reveal" };
}
