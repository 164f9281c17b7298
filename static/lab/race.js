/** The students' runs on one chart, their ranking, and the contest of their snapshots. */

import { byId, html, readJson, redrawer } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { formatValue, initialsOf, mountCharts, seriesMark } from "./charts.js";
import { poll, showNote } from "./polling.js";
import { overlaid } from "./series.js";

/** @import { Column, Contest, Line, Ranking, Subject, Summary } from "./types.js" */

// A whole class asks from its phones, but only the wall must be prompt.
const MILLISECONDS = "student" in byId("race").dataset ? 5000 : 1000;
const BUSY = ["queued", "running"];

/** @type {Subject} */
const subject = readJson("config");
const [curve] = subject.curves;
/** @type {Summary[]} */
let runs = [];
// A form of this page may change the state, and a reload would cancel the way to its answer.
let isSubmitting = false;
addEventListener("submit", ({ defaultPrevented }) => (isSubmitting ||= !defaultPrevented));
addEventListener("pageshow", ({ persisted }) => (isSubmitting &&= !persisted));

const [redrawRanking, redrawContest] = ["ranking", "contest"].map((id) => redrawer(byId(id)));
const drawCharts = mountCharts([curve], (across) => {
  const lines = overlaid(
    runs.map((run) => [run]),
    across,
    curve,
  );
  return lines.map((line, at) => ({ label: initialsOf(runs[at].title), ...line }));
});

/**
 * @param {string} name
 * @param {string} href
 */
function link(name, href) {
  return html("a", { href }, html("bdi", {}, name));
}

/**
 * @param {Line} line
 * @param {Column[]} columns
 */
function rankedRow({ name, place, note, cells, run, drawn }, columns) {
  const at = runs.findIndex(({ id }) => id === drawn);
  const other = runs[at] && BUSY.includes(runs[at].state) ? runs[at] : null;
  const remarks = [
    other?.id !== run?.id && [note, run?.changes].filter(Boolean).join(" · "),
    other && `${other.state_text} · ${other.changes}`,
  ];
  const who = html(
    "span",
    {},
    run ? link(name, run.url) : html("bdi", {}, name),
    ...remarks.map((text) => text && html("small", { class: "muted" }, text)),
  );
  const mark = at >= 0 && seriesMark(at, initialsOf(name));
  const number = html("span", { class: "lab-place" }, place ? `${place}.` : "–");
  const figures = columns.flatMap((column, index) => {
    if (column.minor || column.margin) return [];
    const margin = columns[index + 1]?.margin ? cells[index + 1] : null;
    const doubt = margin !== null && html("small", {}, `±\u00a0${formatValue(margin, column)}`);
    return [html("span", { class: "lab-figure" }, formatValue(cells[index], column), doubt)];
  });
  return row(html("span", { class: "lab-entrant" }, number, mark, who), figures, place === 1);
}

/**
 * A run's other fields change each second, and links must stay put for a click.
 * @param {Line} line
 */
function shownOf(line) {
  return { ...line, run: line.run?.id };
}

/** @param {Ranking} ranking */
function drawRanking({ columns, rows, rule }) {
  const heading = html("h2", {}, gettext("Students’ runs"));
  if (!rows.length) return [heading, html("p", { class: "muted" }, gettext("None has started."))];
  const labels = columns.filter(({ minor, margin }) => !minor && !margin).map(({ label }) => label);
  const lines = rows.map((line) => rankedRow(line, columns));
  return [
    heading,
    table([gettext("Student"), ...labels], lines),
    html("p", { class: "muted small" }, rule),
  ];
}

/**
 * It has no places yet. Once it is done, its figures are the ranking.
 * @param {Contest} contest
 */
function drawContest(contest) {
  if (contest.error) {
    return [html("h2", {}, gettext("Contest")), html("p", { class: "errorlist" }, contest.error)];
  }
  const rows = contest.rows.map(({ name, url, mean, margin, games }) => {
    const cells = [formatValue(mean, contest), formatValue(margin, contest), formatNumber(games)];
    return row(link(name, url), cells);
  });
  const measure = contest.share ? gettext("Share of points") : gettext("Mean score");
  return [
    html("h2", {}, gettext("Contest under way")),
    html("progress", { value: contest.progress, "aria-label": gettext("Progress") }),
    rows.length > 0 && table([gettext("Student"), measure, "±", gettext("Games")], rows),
  ];
}

poll(async () => {
  /** @type {{state: string, runs: Summary[], ranking: Ranking, contest: Contest | null}} */
  const { state, ranking, contest, ...news } = await fetchJson(`news${location.search}`);
  if (state !== byId("race").dataset.state) {
    if (isSubmitting) return MILLISECONDS;
    location.replace(location.pathname);
    return null;
  }
  runs = news.runs;
  showNote("");
  drawCharts();
  redrawRanking(
    [ranking.columns, runs.map((run) => [run.id, run.state]), ranking.rows.map(shownOf)],
    () => drawRanking(ranking),
  );
  const isContesting = Boolean(contest && BUSY.includes(contest.state));
  byId("ranking").hidden = isContesting;
  byId("contest").hidden = !(isContesting || contest?.error);
  if (contest) redrawContest(contest, () => drawContest(contest));
  return MILLISECONDS;
});
