/** The page on which one bot plays, or several race. */

import { mountChart } from "../../common/chart.js";
import { byId, readJson, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { listenForKeys, openPage } from "../../live/page.js";
import { paces } from "./panels.js";
import { SLOWEST_WITHOUT_ARROW } from "./show/lane.js";
import { Race } from "./show/race.js";
import { Solo } from "./show/solo.js";
import { mountTally } from "./show/tally.js";
import { mountSettings } from "./show/thinking.js";

/** @import { Chart, Config, ShowFrame } from "./show/types.js" */

const SPEED_MILLISECONDS = 1000;

/** @type {Config} */
const config = readJson("config");
/** @type {string[]} */
const names = readJson("names");
/** @type {import("../../live/page.js").Page<ShowFrame>} */
const page = openPage({ paces: paces() });
const { connection } = page;
const racing = names.length > 1;
const boards = racing ? new Race(connection, names) : new Solo(connection, drawSoon);
const searcher = config.searches.indexOf(true);
const drawSettings = searcher < 0 ? null : mountSettings(config, connection);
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
let areChartsNew = false;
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
function measureSpeed({ seq, pace, paused, skipping_to: skips }) {
  const at = performance.now();
  const elapsed = at - measured.at;
  if (paused || (!skips && pace >= SLOWEST_WITHOUT_ARROW) || elapsed > 3 * SPEED_MILLISECONDS) {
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
    players[0].practice && gettext("practice"),
    frame.by_hand ? gettext("played by hand") : paused ? gettext("paused") : !over && measured.text,
    hurried && gettext("thinking less, as the server is busy"),
  ];
}

/** @param {Chart[]} drawn */
function drawCharts(drawn) {
  drawChart(
    drawn.map(({ start, stride, scores, end }, index) => ({
      label: racing ? String(index + 1) : "",
      points: [...scores.map((score, sample) => [start + sample * stride, score]), end],
    })),
  );
  drawTally(drawn.map(({ tally }) => tally));
}

function draw() {
  drawRequested = false;
  if (!latest || !charts) return;
  const { seed, seq, thinking } = latest;
  boards.draw(latest, charts);
  drawSettings?.(charts[searcher].efforts, thinking);
  if (areChartsNew) drawCharts(charts);
  areChartsNew = false;
  setText(byId("status"), describe(latest).filter(Boolean).join(" · "));
  const query = new URLSearchParams({ size: String(config.size), spawn: config.spawn, seed });
  /** @type {HTMLAnchorElement} */ (byId("same-seed")).search = String(query);
  byId("show").dataset.seq = String(seq);
}

/** A slow phone draws only the latest of the frames that came in meanwhile. */
function drawSoon() {
  if (!drawRequested) requestAnimationFrame(draw);
  drawRequested = true;
}

connection.on("frame", (frame) => {
  if (frame.restarts !== latest?.restarts) restarts.checked = frame.restarts;
  latest = frame;
  if (frame.charts) [charts, areChartsNew] = [frame.charts, true];
  measureSpeed(frame);
  for (const id of ["steering", "restarting"]) byId(id).hidden = !connection.you.host;
  drawSoon();
});

const empty = { cells: Array(config.size ** 2).fill(0), score: 0, moves: 0, over: false };
for (const lane of boards.lanes) lane.draw(empty, 0, null);
restarts.addEventListener("change", () => connection.command("restarts", restarts.checked));
byId("skip").addEventListener("click", () => connection.command("skip"));
document.getElementById("numbers")?.addEventListener("toggle", drawSoon);
listenForKeys(page, null, (key, event) => boards.press(key, event));
