/** The page on which one bot plays, or several race. */

import { mountChart } from "../../common/chart.js";
import { byId, fill, readJson, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { listenForKeys, openPage } from "../../live/page.js";
import { makeLane } from "./lane.js";
import { paces, slideTime } from "./panels.js";
import { mountTally } from "./tally.js";

/** @import { Chart, ShowFrame, View } from "./types.js" */

const SLOWEST_WITHOUT_ARROW = 0.2;
const SPEED_MILLISECONDS = 1000;

/** @type {{size: number, spawn: string}} */
const config = readJson("config");
/** @type {string[]} */
const names = readJson("names");
/** @type {import("../../live/page.js").Page<ShowFrame>} */
const page = openPage({ paces: paces() });
const { connection } = page;
const racing = names.length > 1;
const lanes = names.map((name, index) => makeLane(name, racing ? index : null));
const restarts = /** @type {HTMLInputElement} */ (byId("restarts"));
const drawTally = mountTally(byId("tally"), names, replayBest);
const drawChart = mountChart(byId("chart"), {
  title: gettext("Score over moves"),
  across: gettext("Moves"),
});
/** @type {ShowFrame | null} */
let latest = null;
/** @type {Chart[] | null} */
let charts = null;
let drawRequested = false;
let measured = { at: 0, seq: 0, text: "" };

/**
 * @param {number} lane
 * @param {number} round
 */
function replayBest(lane, round) {
  const form = /** @type {HTMLFormElement} */ (byId("keep"));
  form.lane.value = lane;
  form.round.value = round;
  form.submit();
}

/** @param {ShowFrame} frame */
function measureSpeed({ seq, pace, paused }) {
  const at = performance.now();
  const elapsed = at - measured.at;
  if (paused || pace >= SLOWEST_WITHOUT_ARROW || elapsed > 3 * SPEED_MILLISECONDS) {
    measured = { at, seq, text: "" };
  } else if (elapsed >= SPEED_MILLISECONDS) {
    const speed = Math.max(0, Math.round((1000 * (seq - measured.seq)) / elapsed));
    const text = ngettext("%(count)s move a second", "%(count)s moves a second", speed);
    measured = { at, seq, text };
  }
}

/** @param {ShowFrame} frame whose bots have all finished */
function endingText({ players }) {
  const top = Math.max(...players.map(({ view }) => view.score));
  const winners = players.filter(({ view }) => view.score === top);
  return racing && winners.length === 1
    ? gettext("%(name)s wins", { name: winners[0].name })
    : gettext("finished");
}

/** @param {ShowFrame} frame */
function describe(frame) {
  const { round, paused, hurried, players } = frame;
  const over = players.every(({ decision }) => !decision);
  return [
    gettext("Game %(number)s", { number: round + 1 }),
    over && endingText(frame),
    paused ? gettext("paused") : !over && measured.text,
    hurried && gettext("thinking less, as the server is busy"),
  ];
}

/** @param {Chart[]} drawn */
function drawCharts(drawn) {
  drawChart(
    drawn.map(({ stride, scores, end }, index) => ({
      label: racing ? String(index + 1) : "",
      points: [...scores.map((score, sample) => [sample * stride, score]), end],
    })),
  );
  drawTally(drawn.map(({ tally }) => tally));
}

function draw() {
  drawRequested = false;
  if (!latest) return;
  const { paused, pace, players, seed, seq } = latest;
  const slow = Boolean(paused) || pace >= SLOWEST_WITHOUT_ARROW;
  players.forEach((player, n) => lanes[n].draw(player, slideTime(paused ? 1 : pace), slow));
  if (charts) drawCharts(charts);
  charts = null;
  setText(byId("status"), describe(latest).filter(Boolean).join(" · "));
  const query = new URLSearchParams({ size: String(config.size), spawn: config.spawn, seed });
  /** @type {HTMLAnchorElement} */ (byId("same-seed")).search = String(query);
  byId("show").dataset.seq = String(seq);
}

connection.on("frame", (frame) => {
  if (frame.restarts !== latest?.restarts) restarts.checked = frame.restarts;
  latest = frame;
  charts = frame.charts ?? charts;
  measureSpeed(frame);
  byId("steering").hidden = !connection.you.host;
  // A slow phone draws only the latest of the frames that came in meanwhile.
  if (!drawRequested) requestAnimationFrame(draw);
  drawRequested = true;
});

const empty = { cells: Array(config.size ** 2).fill(0), score: 0, moves: 0 };
for (const lane of lanes) {
  lane.draw({ view: /** @type {View} */ (empty), decision: null }, 0, false);
}
fill(byId("lanes"), ...lanes.map(({ element }) => element));
restarts.addEventListener("change", () => connection.command("restarts", restarts.checked));
byId("skip").addEventListener("click", () => connection.command("skip"));
listenForKeys(page, null);
