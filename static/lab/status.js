/** How far a run has come, how fast it goes, and which of its buttons apply. */

import { byId, fill, html, setText } from "../common/dom.js";
import { formatTime } from "../common/figures.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";

/** @import { Run, Subject } from "./types.js" */

const POINTS_FOR_SPEED = 5;
/** @type {Record<string, string[]>} */
const ACTIONS = {
  queued: ["pause", "stop"],
  running: ["pause", "stop"],
  paused: ["resume", "stop"],
};

/** @param {Run} run */
function speedOf({ points: { games = [], elapsed = [] } }) {
  const from = Math.max(0, games.length - 1 - POINTS_FOR_SPEED);
  const [played, took] = [games, elapsed].map((all) => (all.at(-1) ?? 0) - (all[from] ?? 0));
  return took > 0 ? formatNumber(played / took) : "–";
}

/** @param {Run} run */
function stateText({ state, state_text: text, ahead, games }) {
  // The first run of a learner compiles its kernels.
  if (state === "running" && !games) return gettext("Getting ready…");
  if (!ahead) return text;
  return ngettext("Waiting behind %(count)s job", "Waiting behind %(count)s jobs", ahead);
}

/**
 * @param {Run} run
 * @param {Subject} subject
 */
export function drawStatus(run, { unit, has_goal: hasGoal }) {
  byId("run").dataset.state = byId("state").dataset.state = run.state;
  setText(byId("state"), stateText(run));
  byId("progress").setAttribute("value", String(run.fraction));
  const left = run.state === "running" ? run.seconds_left : null;
  const figures = [
    [unit, formatNumber(run.games)],
    [gettext("%(unit)s a second", { unit }), speedOf(run)],
    [gettext("so far"), formatTime(run.points.elapsed?.at(-1) ?? 0)],
    [hasGoal ? gettext("left at most") : gettext("left"), left === null ? "–" : formatTime(left)],
  ];
  fill(
    byId("figures"),
    ...figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
  for (const button of actionButtons()) {
    button.hidden = !ACTIONS[run.state]?.includes(button.dataset.action ?? "");
  }
}

export function actionButtons() {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-action]"));
}
