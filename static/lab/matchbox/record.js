/** How the machine's games went: a mark for each of a few, or bars for many. */

import { html } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";

/** @import { Memory } from "./types.js" */

const MOST_MARKS = 24;
const MOST_BARS = 12;
const BAR_SIZES = [5, 10, 20, 50, 100];
/** @type {Record<string, string>} */
const SIGNS = { l: "✕", d: "=", w: "✓" };

/** @param {string} result */
const drawMark = (result) => html("i", { "data-result": result, "aria-hidden": "true" }, SIGNS[result]);

/**
 * @param {string} results
 * @param {string} result
 */
const countIn = (results, result) => results.split(result).length - 1;

/** @param {Memory} memory */
function drawBars({ results }) {
  const size = BAR_SIZES.find((each) => results.length <= each * MOST_BARS) ?? results.length;
  const bars = Array.from({ length: MOST_BARS }, (_, at) => {
    const games = results.slice(at * size, (at + 1) * size);
    const parts = Object.keys(SIGNS).map((result) => {
      const part = html("span", { "data-result": result });
      part.style.height = `${(100 * countIn(games, result)) / size}%`;
      return part;
    });
    return html("div", {}, ...parts);
  });
  const caption = gettext("Each bar is %(count)s games", { count: size });
  return [html("div", { class: "matchbox-bars", "aria-hidden": "true" }, ...bars), html("p", { class: "muted" }, caption)];
}

/**
 * @param {Memory} memory
 * @param {boolean} hasBars
 */
export function drawRecord(memory, hasBars) {
  const { results, games } = memory;
  /** @type {(result: string) => {count: string}} */
  const counted = (result) => ({ count: formatNumber(countIn(results, result)) });
  const totals = [
    html("span", {}, drawMark("l"), gettext("It lost %(count)s", counted("l"))),
    hasBars && html("span", {}, drawMark("d"), gettext("drew %(count)s", counted("d"))),
    html("span", {}, drawMark("w"), gettext("won %(count)s", counted("w"))),
  ];
  const played =
    games > results.length
      ? gettext("The last %(count)s of %(games)s games", { count: formatNumber(results.length), games: formatNumber(games) })
      : ngettext("%(count)s game", "%(count)s games", games);
  const legend = html("p", { class: "matchbox-totals" }, hasBars && html("b", {}, played), ...totals);
  if (hasBars) return [legend, ...drawBars(memory)];
  return [legend, html("p", { class: "matchbox-marks" }, ...[...results.slice(-MOST_MARKS)].map(drawMark))];
}
