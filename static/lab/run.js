/** A run's page: it follows the news, and hands each scene to the learner's panel. */

import { confirmed } from "../common/dialog.js";
import { readJson } from "../common/dom.js";
import { fetchJson, messageOf, postForJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { mountCharts } from "./charts.js";
import { poll, showNote } from "./polling.js";
import { withInterval } from "./series.js";
import { mountBeforeAndAfter, mountSnapshots } from "./snapshots.js";
import { mountPanel } from "./scenes.js";
import { actionButtons, drawStatus } from "./status.js";

/** @import { News, Run, Snapshot, Subject } from "./types.js" */

const MILLISECONDS = { starting: 200, training: 1000, resting: 5000 };
// The worker writes a last snapshot and scene after a run has been halted.
const SETTLING_MILLISECONDS = 5000;

/** @type {{subject: Subject, has_panel: boolean}} */
const { subject, has_panel: hasPanel } = readJson("config");
/** @type {Run | null} */
let run = null;
let [scenes, busyAt, refusal] = [0, 0, ""];

const panel = mountPanel(subject);
/** @param {Snapshot} snapshot */
const watch = (snapshot) => run && panel.watch(snapshot, run).catch((error) => showNote(messageOf(error)));
const [drawSnapshots, drawBeforeAndAfter] = [mountSnapshots, mountBeforeAndAfter].map((mount) => mount(subject, watch));
const drawCharts = mountCharts(subject.curves, (across, curve) => {
  if (!run) return [];
  const line = withInterval(run, across, curve);
  const succeeds = run.reached_goal && curve === subject.curves[0];
  return [
    succeeds ? { label: "✓", result: `✓ ${run.strength_text}`, ...line } : { label: "", ...line },
  ];
});

/**
 * The points that are known, and the new ones after them.
 * @param {News} news
 */
function joinedPoints({ points, first_point: first }) {
  const [known, fresh] = [run?.points ?? {}, points.games?.length ?? 0];
  const joined = Object.keys({ ...known, ...points }).map((name) => [
    name,
    [
      ...(known[name] ?? Array(first).fill(null)).slice(0, first),
      ...(points[name] ?? Array(fresh).fill(null)),
    ],
  ]);
  return Object.fromEntries(joined);
}

async function refresh() {
  const known = run?.points.games?.length ?? 0;
  /** @type {News} */
  const news = await fetchJson(`news?points=${known}&scenes=${scenes}`);
  run = { ...news, points: joinedPoints(news) };
  showNote(refusal || run.note);
  drawStatus(run, subject);
  drawCharts();
  drawSnapshots(run);
  drawBeforeAndAfter(run);
  if (news.scene && hasPanel) await panel.follow(news.scene, run);
  scenes = news.scenes;
  if (["queued", "running"].includes(run.state)) {
    busyAt = performance.now();
    const starts = !run.games && !run.ahead;
    return starts ? MILLISECONDS.starting : MILLISECONDS.training;
  }
  const settles = busyAt && performance.now() - busyAt < SETTLING_MILLISECONDS;
  return settles ? MILLISECONDS.training : MILLISECONDS.resting;
}

/** @param {string} action */
async function steer(action) {
  const warning = gettext("A stopped run keeps its curves and snapshots, but cannot go on.");
  const [title, label] = [gettext("Stop the run?"), gettext("Stop it")];
  if (action === "stop" && !(await confirmed(title, warning, label))) return;
  refusal = await postForJson("steer", new URLSearchParams({ action })).then(() => "", messageOf);
  hurry();
}

// The server sends a student whose run has been deleted back to their room.
const hurry = poll(refresh, () => document.getElementById("class-bar") && location.reload());
for (const button of actionButtons()) {
  button.addEventListener("click", () => steer(button.dataset.action ?? ""));
}
