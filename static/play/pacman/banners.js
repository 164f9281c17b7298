/** What covers the board: the call to start, "Ready!", the pause, and the result. */

import { announce, byId, fill, html, setText } from "../../common/dom.js";
import { fetchJson } from "../../common/fetch-json.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";

/** @import { Connection, PacmanFrame } from "./types.js" */

const LAST_DEATH_MILLISECONDS = 1700;
const LONGEST_REST_MILLISECONDS = 1800;
const STALL_MILLISECONDS = 700;
const PATIENCE_MILLISECONDS = 3000;

/**
 * @param {PacmanFrame} frame
 * @param {Connection} connection
 */
function bannerText({ status, paused, phase, seq, lesson, players }, { plays, you }) {
  if (status === "finished" || paused === "class") return "";
  if (!paused) return phase === "ready" ? gettext("Ready!") : "";
  if (!plays) return lesson || (you.host && players[0].agent) ? "" : gettext("Paused");
  if (matchMedia("(hover: hover)").matches) {
    return seq ? gettext("Paused. Press an arrow key.") : gettext("Press an arrow key to start");
  }
  return seq ? gettext("Paused. Swipe to go on.") : gettext("Swipe to start");
}

/** @param {string} text */
function showBanner(text) {
  setText(byId("banner"), text);
  byId("banner").hidden = !text;
}

/** @param {string} url */
async function drawHighScores(url) {
  /** @type {{scores: {url: string, name: string, own: boolean, score: number}[]}} */
  const { scores } = await fetchJson(url);
  const rows = scores.map(({ url: game, name, own, score }) =>
    html(
      "li",
      { class: game === location.pathname ? "chosen" : null },
      html("a", { href: game }, name || (own ? gettext("You") : gettext("Anonymous"))),
      html("strong", {}, formatNumber(score)),
    ),
  );
  fill(byId("high-scores"), ...rows);
  byId("no-scores").hidden = rows.length > 0;
}

/**
 * @param {Connection} connection
 * @param {string} scoresUrl
 * @returns {(frame: PacmanFrame, replaying: boolean) => void}
 */
export function mountBanners(connection, scoresUrl) {
  const name = /** @type {HTMLInputElement} */ (byId("name"));
  const refreshScores = () => drawHighScores(scoresUrl).catch(console.warn);
  let [wasPlaying, concluded, resultIsDue, inReplay, stalled] = [false, false, false, false, false];
  let stallTimer = 0;
  /** @type {PacmanFrame | null} */
  let newest = null;

  /** @param {PacmanFrame} frame */
  function watchForStall(frame) {
    [newest, stalled] = [frame, false];
    clearTimeout(stallTimer);
    if (frame.paused || frame.status === "finished") return;
    const resting = frame.phase === "playing" ? 1000 * frame.pace : LONGEST_REST_MILLISECONDS;
    stallTimer = setTimeout(() => {
      stalled = true;
      showBanner(gettext("Waiting for the connection…"));
      connection.expect(PATIENCE_MILLISECONDS);
    }, resting + STALL_MILLISECONDS);
  }

  /** @param {PacmanFrame} frame */
  async function conclude({ views, players: [player], practice }) {
    const { score, level, lives } = views[views.length - 1];
    const values = { score: formatNumber(score), level: level + 1 };
    const summary = gettext("%(score)s points, level %(level)s", values);
    setText(byId("result-text"), summary);
    byId("naming").hidden =
      !connection.you.host || Boolean(player.agent) || practice || score === 0;
    name.value = player.name;
    if (wasPlaying) refreshScores();
    if (wasPlaying && !lives) await sleep(LAST_DEATH_MILLISECONDS);
    resultIsDue = true;
    byId("result").hidden = inReplay;
    if (wasPlaying && connection.you.host) byId("play-again").focus({ preventScroll: true });
    announce(summary);
  }

  byId("naming").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await connection.command("name", name.value))) return;
    byId("naming").hidden = true;
    refreshScores();
  });
  refreshScores();

  return (frame, replaying) => {
    if (frame !== newest) watchForStall(frame);
    if (!stalled) showBanner(bannerText(frame, connection));
    inReplay = replaying;
    if (resultIsDue) byId("result").hidden = replaying;
    if (frame.status === "playing") wasPlaying = true;
    else if (!concluded) conclude(frame);
    concluded = frame.status === "finished";
  };
}
