/** The students' runs on one chart, their ranking, and the contest of their snapshots. */

import { byId, html, readJson, redrawer } from "../site/dom.js";
import { fetchJson } from "../site/fetch-json.js";
import { formatNumber, gettext } from "../site/i18n.js";
import { row, table } from "../site/table.js";
import { formatValue, mountCharts } from "./charts.js";
import { initialsOf, seriesMark } from "./marks.js";
import { poll, showNote } from "./polling.js";
import { overlaid } from "./series.js";

/** @import { Contest, Entrant, Subject } from "./types.js" */

// A whole class asks from its phones, but only the wall must be prompt.
const MILLISECONDS = "student" in byId("race").dataset ? 5000 : 1000;

/** @type {Subject} */
const subject = readJson("config");
const [curve] = subject.curves;
/** @type {Entrant[]} */
let runs = [];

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

function ranking() {
  const heading = html("h2", {}, gettext("Students’ runs"));
  if (!runs.length) return [heading, html("p", { class: "muted" }, gettext("None has started."))];
  const ranked = [...runs].sort((one, other) => one.place - other.place);
  const rows = ranked.map((run) => {
    const note = run.state === "done" ? run.changes : `${run.state_text} · ${run.changes}`;
    const who = html("span", {}, link(run.title, run.url), html("small", { class: "muted" }, note));
    const mark = seriesMark(runs.indexOf(run), initialsOf(run.title));
    const name = html("span", { class: "lab-entrant" }, `${run.place}.`, mark, who);
    return row(name, [subject.has_goal ? run.strength_text : formatValue(run.strength, curve)]);
  });
  const measure = subject.has_goal ? gettext("Result") : curve.title;
  return [heading, table([gettext("Student"), measure], rows)];
}

/** @param {Contest} contest */
function results(contest) {
  const rows = contest.rows.map(({ name, url, mean, margin, games }, at) => {
    const place = contest.rows.findIndex((other) => other.mean === mean) + 1;
    const cells = [formatValue(mean, contest), formatValue(margin, contest), formatNumber(games)];
    const leads = contest.state === "done" && contest.rows[0].mean === contest.rows[at].mean;
    return row(html("span", {}, `${place}. `, link(name, url)), cells, leads);
  });
  const measure = contest.share ? gettext("Share of points") : gettext("Mean score");
  const busy = ["queued", "running"].includes(contest.state);
  return [
    html("h2", {}, busy ? gettext("Contest under way") : gettext("Contest")),
    busy && html("progress", { value: contest.progress, "aria-label": gettext("Progress") }),
    contest.error && html("p", { class: "errorlist" }, contest.error),
    table([gettext("Student"), measure, "±", gettext("Games")], rows),
  ];
}

poll(async () => {
  /** @type {{learner: string, runs: Entrant[], contest: Contest | null}} */
  const { learner, contest, ...news } = await fetchJson("news");
  if (learner !== subject.name) location.replace(location.pathname);
  runs = news.runs;
  showNote("");
  drawCharts();
  redrawRanking(
    runs.map(({ id, title, state, strength, place }) => [id, title, state, strength, place]),
    ranking,
  );
  byId("contest").hidden = !contest;
  if (contest) redrawContest(contest, () => results(contest));
  return MILLISECONDS;
});
