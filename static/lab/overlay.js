/** Runs on the same charts. Those that differ only in their seed make one line with a band. */

import { byId, html, readJson, redrawer } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { formatValue, letterOf, mountCharts, seriesMark } from "./charts.js";
import { poll, showNote } from "./polling.js";
import { overlaid } from "./series.js";

/** @import { Subject, Summary } from "./types.js" */

const [BUSY_MILLISECONDS, RESTING_MILLISECONDS] = [1500, 10_000];

/** @type {Subject} */
const { curves, has_goal: hasGoal } = readJson("config");
/** @type {Summary[][]} */
let groups = [];

const redrawLegend = redrawer(byId("legend"));
const drawCharts = mountCharts(curves, (across, curve) =>
  overlaid(groups, across, curve).map((line, index) => ({ label: letterOf(index), ...line })),
);

/** @param {Summary} run */
function seedText(run) {
  const strength = hasGoal ? run.strength_text : formatValue(run.strength, curves[0]);
  const result = run.state === "done" ? strength : run.state_text;
  return gettext("Seed %(seed)s: %(result)s", { seed: run.seed, result });
}

/**
 * @param {Summary[]} runs
 * @param {number} index
 */
function legendEntry(runs, index) {
  const links = runs.map((run) => html("a", { class: "small", href: run.url }, seedText(run)));
  const [{ title, learner }] = runs;
  const isMixed = groups.some(([other]) => other.learner !== learner);
  const name = html("bdi", {}, isMixed ? `${learner} · ${title}` : title);
  return html("li", { class: "row" }, seriesMark(index, letterOf(index)), name, ...links);
}

poll(async () => {
  /** @type {{runs: Summary[]}} */
  const { runs } = await fetchJson(`curves.json${location.search}`);
  const settings = runs.map(({ learner, title, values }) =>
    JSON.stringify([learner, title, values]),
  );
  groups = [...new Set(settings)].map((key) => runs.filter((_, at) => settings[at] === key));
  showNote("");
  redrawLegend(runs.map(seedText), () => groups.map(legendEntry));
  drawCharts();
  const busy = runs.some(({ state }) => ["queued", "running"].includes(state));
  return busy ? BUSY_MILLISECONDS : RESTING_MILLISECONDS;
});
