/** The coach's front page. It keeps itself up to date while reviews are under way. */

import { followJob } from "../jobs/progress.js";
import { mountChart } from "../common/chart.js";
import { byId, readJson } from "../common/dom.js";
import { fetchOwnPage } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { mountUpload } from "./upload.js";

/** The parts that a review changes. A reload would also take away an upload and its messages. */
const CHANGING = ["progress", "due", "weaknesses", "listed"];

let refreshes = 0;

function drawHistory() {
  const element = document.getElementById("history");
  if (!element) return;
  /** @type {number[][]} */
  const points = readJson("points");
  const draw = mountChart(element, { title: gettext("PR over time"), across: gettext("Matches") });
  draw([2, 1].map((column) => ({ label: "", points: points.map((at) => [at[0], at[column]]) })));
}

function enliven() {
  drawHistory();
  for (const place of byId("listed").querySelectorAll("div")) {
    const { job } = place.dataset;
    if (job) follow(place, job);
  }
}

/**
 * @param {HTMLElement} place
 * @param {string} job
 */
async function follow(place, job) {
  await followJob(place, job);
  if (place.isConnected) await refresh();
}

async function refresh() {
  const request = (refreshes += 1);
  const fresh = await fetchOwnPage().catch(() => null);
  if (!fresh || request !== refreshes) return;
  for (const id of CHANGING) byId(id).replaceWith(fresh.getElementById(id) ?? byId(id));
  enliven();
}

const form = document.getElementById("upload");
if (form instanceof HTMLFormElement) mountUpload(form, refresh);
enliven();
