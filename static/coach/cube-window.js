/** The doubling window with a position marked in it, and the take points behind it. */

import { html } from "../common/dom.js";
import { percent } from "../common/figures.js";
import { formatNumber, gettext, pgettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { cubeVerdicts, equity } from "../play/backgammon/analysis.js";

/** @import { CubeDetails, View } from "../play/backgammon/types.js" */
/** @import { CubeFigures, DoublingWindow } from "./types.js" */

/** The share of the bar that a zone needs for its letters. */
const ROOM_FOR_CODE = 0.09;
/** The zones' borders are rounded to a tenth of a percent. */
const ROUNDING = 0.0005;

/** @param {CubeDetails["verdict"]} verdict */
export function verdictCode(verdict) {
  return {
    no_double: pgettext("no double", "ND"),
    double_take: pgettext("double, take", "D/T"),
    double_pass: pgettext("double, pass", "D/P"),
    too_good: pgettext("too good", "TG"),
    no_double_beaver: pgettext("no double, beaver", "ND/B"),
    double_beaver: pgettext("double, beaver", "D/B"),
  }[verdict];
}

/** @param {CubeDetails["verdict"]} verdict */
export function drawCode(verdict) {
  return html("span", { class: `cube-code ${verdict}` }, verdictCode(verdict));
}

/** @param {CubeDetails["verdict"]} verdict */
function answerIn(verdict) {
  if (verdict.endsWith("beaver")) return "beaver";
  return ["double_pass", "too_good"].includes(verdict) ? "pass" : "take";
}

/** @param {{no_double: number, double_take: number}} equities */
export function gainOfDoubling({ no_double: waiting, double_take: taken }) {
  return Math.min(taken, 1) - waiting;
}

/**
 * Why the marker is not where the verdict would have it, or nothing if it is.
 * @param {CubeDetails["verdict"]} marked
 * @param {DoublingWindow} typical
 * @param {CubeDetails} found
 * @param {View} view
 */
function differenceText(marked, typical, found, view) {
  /** @type {(pick: (side: DoublingWindow | CubeDetails) => number) => Record<string, string>} */
  const both = (pick) => ({ found: equity(pick(found)), typical: equity(pick(typical)) });
  if (answerIn(marked) !== answerIn(found.verdict)) {
    const values = both((side) => -side.double_take);
    return found.double_take < typical.double_take
      ? gettext(
          "Owning the cube is worth more than usual here: a take comes to %(found)s, not %(typical)s.",
          values,
        )
      : gettext(
          "Owning the cube is worth less than usual here: a take comes to %(found)s, not %(typical)s.",
          values,
        );
  }
  if (marked === found.verdict || view.phase === "doubled") return "";
  if (answerIn(marked) === "pass") {
    const values = both((side) => side.no_double);
    return gettext("Playing on is worth %(found)s here, not %(typical)s.", values);
  }
  return gettext(
    "Doubling now is worth %(found)s against waiting, not %(typical)s. That depends on how much one turn can change.",
    answerIn(marked) === "beaver"
      ? both((side) => 2 * Math.max(side.double_take, -1) - side.no_double)
      : both(gainOfDoubling),
  );
}

/**
 * Chances that are far below the window and the position are left off.
 * @param {DoublingWindow["zones"]} zones
 * @param {number} wins
 */
function firstTenth(zones, wins) {
  const opens = zones.find(({ start, verdict }) => start && !verdict.startsWith("no_double"));
  const least = Math.min(wins - 0.02, (opens?.start ?? 1) - 0.08, 0.5);
  return Math.max(Math.floor(10 * least), 0);
}

/**
 * A position on a border is in the zone of its verdict.
 * @param {DoublingWindow["zones"]} zones
 * @param {CubeDetails} details
 */
function markedZone(zones, { verdict, chances: { win } }) {
  const near = zones.filter(({ start, end }) => start - ROUNDING <= win && win <= end + ROUNDING);
  return near.find((zone) => zone.verdict === verdict) ?? near[0];
}

/**
 * @param {DoublingWindow["zones"]} zones
 * @param {number} wins
 */
function drawBar(zones, wins) {
  const first = firstTenth(zones, wins);
  const place = (/** @type {number} */ share) => Math.max((10 * share - first) / (10 - first), 0);
  /** @type {(element: HTMLElement, share: number) => HTMLElement} */
  const placed = (element, share) => {
    element.style.setProperty("--at", `${100 * place(share)}%`);
    return element;
  };
  const parts = zones.map(({ verdict, start, end }) => {
    const width = place(end) - place(start);
    const code = verdictCode(verdict);
    const fits = width >= (ROOM_FOR_CODE * code.length) / 3;
    const part = html("span", { class: `cube-code ${verdict}` }, fits && code);
    part.style.width = `${100 * width}%`;
    return width > 0 && part;
  });
  const ticks = Array.from({ length: 11 - first }, (_, tick) =>
    placed(html("span", {}, formatNumber(10 * (first + tick))), (first + tick) / 10),
  );
  return html(
    "div",
    { class: "window-picture", "aria-hidden": "true" },
    placed(html("b", { class: "window-mark" }, percent(wins, 1)), wins),
    html("div", { class: "window-bar" }, ...parts, placed(html("i"), wins)),
    html("div", { class: "window-ticks" }, ...ticks),
  );
}

/**
 * @param {DoublingWindow} found
 * @param {CubeDetails} details of the verdict that stands beside it
 * @param {View} view
 */
export function drawWindow(found, details, view) {
  const { zones, take_points: points } = found;
  const [wins, verdicts] = [details.chances.win, cubeVerdicts(view)];
  const marked = markedZone(zones, details);
  const shown = zones.filter(({ end }) => 10 * end > firstTenth(zones, wins));
  const rows = shown.map((zone) => {
    const here = zone === marked && html("span", { class: "badge" }, pgettext("mark", "here"));
    const name = html("span", {}, drawCode(zone.verdict), " ", verdicts[zone.verdict], " ", here);
    return row(name, [`${formatNumber(100 * zone.start, 1)}–${percent(zone.end, 1)}`]);
  });
  const taking = gettext("The taker needs about %(needed)s to take, and wins %(wins)s.", {
    needed: percent(points.typical, 1),
    wins: percent(1 - Math.round(1000 * wins) / 1000, 1),
  });
  const difference = differenceText(marked.verdict, found, details, view);
  const caveat = gettext(
    "The window is for a typical position with these chances. The search has seen the rolls of this one, so go by its verdict.",
  );
  return [
    html("h4", {}, gettext("The doubling window")),
    drawBar(zones, Math.round(1000 * wins) / 1000),
    table([gettext("Cube action"), gettext("The doubler wins")], rows, "window-zones"),
    html("p", {}, taking),
    difference && html("p", { class: "cube-caveat" }, caveat, " ", difference),
  ];
}

/** @param {DoublingWindow} found */
function drawTakePoints({ take_points: points, gammonless_take_points: plain }) {
  const titles = {
    dead: gettext("Dead cube"),
    live: gettext("Live cube"),
    typical: pgettext("cube", "Typical"),
  };
  const rows = /** @type {const} */ (["dead", "live", "typical"]).map((kind) =>
    row(titles[kind], [percent(plain[kind], 1), percent(points[kind], 1)]),
  );
  const headings = [gettext("Take point"), gettext("No gammons"), gettext("These gammons")];
  const note = gettext(
    "The least chance of winning that makes a take right. A dead cube is never turned again, and a live one always at the perfect moment.",
  );
  return [table(headings, rows, "take-points"), html("p", { class: "effort" }, note)];
}

/**
 * @param {CubeFigures} figures
 * @param {string[]} names the player on turn first
 */
export function drawFigures({ window: found, gammon_values: values }, names) {
  const rows = values.map(({ cube, values: sides }) =>
    row(
      gettext("Cube at %(cube)s", { cube }),
      sides.map((value) => formatNumber(value, 2)),
    ),
  );
  const note = gettext(
    "What one more gammon in place of a single win is worth, counted in losses turned into wins. For money it is 0.5, once gammons count.",
  );
  return [
    ...(found ? drawTakePoints(found) : []),
    table([gettext("Gammon value"), ...names], rows, "gammon-values"),
    html("p", { class: "effort" }, note),
  ];
}
