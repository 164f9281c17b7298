/** Tables of the games that a bot has played. */

import { html, readJson } from "../common/dom.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";

/** @import { Played, Result, PracticeRun, Tally } from "./types.js" */

/** In a game for two, a result without a winner is a draw. */
const HAS_OPPONENT = Boolean(readJson("config").history.ladder.has_opponent);

/** @param {number} seconds */
export function duration(seconds) {
  return seconds < 1
    ? gettext("%(number)s ms", { number: formatNumber(1000 * seconds) })
    : gettext("%(number)s s", { number: formatNumber(seconds, seconds < 100 ? 1 : 0) });
}

/** @param {Result} result */
export function verdict({ score, won }) {
  if (score === null) return "…";
  const points = formatNumber(Math.abs(score));
  if (won === null) return HAS_OPPONENT ? gettext("a draw") : formatNumber(score);
  return won ? gettext("won by %(points)s", { points }) : gettext("lost by %(points)s", { points });
}

/** @param {Tally} tally */
function faults({ invalid, timeouts, crashes }) {
  return [
    invalid && ngettext("%(count)s invalid move", "%(count)s invalid moves", invalid),
    timeouts && ngettext("%(count)s timeout", "%(count)s timeouts", timeouts),
    crashes && ngettext("%(count)s crash", "%(count)s crashes", crashes),
  ].filter(Boolean);
}

/** @param {number | null} source */
export function versionName(source) {
  return source ? gettext("Version %(source)s", { source }) : gettext("Your program");
}

/**
 * @param {string} heading of the first column
 * @param {Played[]} games
 * @param {boolean} [namesVersions]
 */
export function gameTable(heading, games, namesVersions = false) {
  const rows = games.flatMap((game) => {
    const { label, url, tally, note } = game;
    const link = { href: url, target: "_blank", title: gettext("Replay") };
    const figures = [formatNumber(tally.moves), duration(tally.seconds), duration(tally.slowest)];
    const remark = `${faults(tally).join(", ")}${faults(tally).length ? "." : ""} ${note}`.trim();
    const version = namesVersions && html("small", { class: "muted" }, versionName(tally.source));
    return [
      row(html("span", {}, url ? html("a", link, label) : label, version), [
        verdict(game),
        ...figures,
      ]),
      ...(remark ? [html("tr", {}, html("td", { colspan: 5, class: "bot-remark" }, remark))] : []),
    ];
  });
  const figures = [gettext("Score"), gettext("Moves"), gettext("Time"), gettext("Slowest")];
  return table([heading, ...figures], rows);
}

/**
 * @param {PracticeRun} run
 * @param {boolean} open
 */
export function runDetails({ source, about, mean, games }, open) {
  const score = formatNumber(mean ?? 0, HAS_OPPONENT ? 2 : 0);
  const total = ngettext("%(score)s", "%(score)s, mean of %(count)s", games.length, { score });
  return html(
    "details",
    { class: "bot-run", open },
    html("summary", {}, versionName(source), html("span", {}, total)),
    html("p", { class: "muted small" }, about),
    gameTable(gettext("Seed"), games),
  );
}
