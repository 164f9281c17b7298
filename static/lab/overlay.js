/** Runs on the same charts. Those that differ only in their seed make one line with a band. */

import { byId, html, readJson, redrawer } from "../site/dom.js";
import { fetchJson } from "../site/fetch-json.js";
import { gettext } from "../site/i18n.js";
import { formatValue, mountCharts } from "./charts.js";
import { seriesMark } from "./marks.js";
import { poll, showNote } from "./polling.js";
import { averaged } from "./series.js";

/** @import { Subject, Summary } from "./types.js" */

const [BUSY_MILLISECONDS, RESTING_MILLISECONDS] = [1500, 10_000];

/** @type {Subject} */
const { curves } = readJson("config");
/** @type {Summary[][]} */
let groups = [];

const redrawLegend = redrawer(byId("legend"));
const drawCharts = mountCharts(curves, (across, metric) =>
  groups.map((runs, index) => ({ label: String(index + 1), ...averaged(runs, across, metric) })),
);

/** @param {Summary} run */
function seedText({ seed, state, state_text: stateText, strength }) {
  const result = state === "done" ? formatValue(strength, curves[0]) : stateText;
  return gettext("Seed %(seed)s: %(result)s", { seed, result });
}

/**
 * @param {Summary[]} runs
 * @param {number} index
 */
function legendEntry(runs, index) {
  const links = runs.map((run) => html("a", { class: "small", href: run.url }, seedText(run)));
  return html("li", { class: "row" }, seriesMark(index), html("bdi", {}, runs[0].title), ...links);
}

poll(async () => {
  /** @type {{runs: Summary[]}} */
  const { runs } = await fetchJson(`curves.json${location.search}`);
  const settings = runs.map(({ values }) => JSON.stringify(values));
  groups = [...new Set(settings)].map((key) => runs.filter((_, at) => settings[at] === key));
  showNote("");
  redrawLegend(runs.map(seedText), () => groups.map(legendEntry));
  drawCharts();
  const busy = runs.some(({ state }) => ["queued", "running"].includes(state));
  return busy ? BUSY_MILLISECONDS : RESTING_MILLISECONDS;
});
