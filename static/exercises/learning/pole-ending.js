/** The student's actor and critic learn at full speed, while a cart runs on their newest weights. */

import { mountChart } from "../../common/chart.js";
import { button, fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";
import { loadStyles } from "../../common/styles.js";
import { boxOf } from "../../lab/pole/brains.js";
import { makeMap } from "../../lab/pole/map.js";
import { STEP_SECONDS } from "../../lab/pole/physics.js";
import { Rig } from "../../lab/pole/rig.js";
import { makeTrack } from "../../lab/pole/track.js";
import { Training } from "./training.js";

/** @import { Scene } from "../../lab/pole/brains.js" */
/** @import { EndingOptions } from "../types.js" */
/** @import { PoleFrame } from "./types.js" */

const STYLES = ["lab/pole/panel.css", "common/chart.css", "exercises/learning/learning.css"];
const BOXES = 162;
/** The first frames are held, or a lucky run would be over before anyone saw the pole fall. */
const [HELD_FRAMES, FRAME_MILLISECONDS] = [30, 200];
const [REST_SECONDS, LONGEST_FRAME_SECONDS, GOAL_SECONDS] = [0.5, 0.1, 60];

/**
 * @param {PoleFrame["weights"]} weights
 * @returns {Scene}
 */
const sceneOf = (weights) => ({ method: "critic", weights, discount: 1, friction: false });

/**
 * @param {PoleFrame} frame
 * @param {string} count of trials
 */
function progressText({ stands, is_over: isOver }, count) {
  if (stands) return gettext("In trial %(count)s the pole stood for a whole minute. Give it a shove!", { count });
  if (isOver) return gettext("After %(count)s trials, this run has settled on a bad habit. That happens to correct code too: start again.", { count });
  return gettext("Trial %(count)s. The cart shows what it has learned so far.", { count });
}

/**
 * @param {HTMLElement} element
 * @param {EndingOptions} options
 */
export async function mount(element, { call }) {
  await Promise.all(STYLES.map(loadStyles));
  const untrained = sceneOf({ actor: Array(BOXES).fill(0), critic: Array(BOXES).fill(0) });
  const [track, map, rig] = [makeTrack(), makeMap(), new Rig(untrained)];
  const status = html("p", { class: "learning-status" });
  const title = gettext("Seconds until the pole falls");
  const curve = html("figure", {}, html("figcaption", { class: "small" }, title));
  const drawCurve = mountChart(curve, { title, across: gettext("Trials"), logarithmic: true });
  /** @type {number[][]} */
  let points = [];
  let [trials, frames] = [0, 0];
  /** The cart runs while there is learning, and for these seconds after it or after a shove. */
  let [left, due, drawnAt, animation] = [0, 0, 0, 0];

  /** @param {number} now in milliseconds */
  function move(now) {
    const seconds = Math.min((now - drawnAt) / 1000, LONGEST_FRAME_SECONDS);
    [drawnAt, due, left] = [now, due + seconds, left - seconds];
    for (; due >= STEP_SECONDS && !rig.failed; due -= STEP_SECONDS) rig.step();
    if (due >= REST_SECONDS) {
      due = 0;
      rig.restart();
    }
    track.draw(rig);
    map.mark(boxOf(rig.cart));
    animation = training.isRunning || left > 0 ? requestAnimationFrame(move) : 0;
  }

  /** @param {number} seconds */
  function runCart(seconds) {
    left = seconds;
    animation ||= requestAnimationFrame(move);
  }

  /** @param {number} way */
  function shove(way) {
    rig.shove(way);
    runCart(GOAL_SECONDS);
  }
  const shoves = [button(gettext("← Shove"), () => shove(-1)), button(gettext("Shove →"), () => shove(1))];

  function begin() {
    [points, trials, frames] = [[], 0, 0];
    rig.learn(untrained);
    rig.restart();
    track.draw(rig);
    map.paint(rig.brain);
    drawCurve([]);
    for (const each of shoves) each.hidden = true;
  }

  /** @param {PoleFrame} frame */
  async function show(frame) {
    if (!element.isConnected) return;
    const { lengths, stands } = frame;
    trials += lengths.length;
    const mean = (STEP_SECONDS * lengths.reduce((sum, length) => sum + length, 0)) / lengths.length;
    if (lengths.length) points.push([trials, stands ? GOAL_SECONDS : mean]);
    drawCurve([{ label: "", points }]);
    rig.learn(sceneOf(frame.weights));
    map.paint(rig.brain);
    setText(status, progressText(frame, formatNumber(trials)));
    if (stands) rig.restart();
    for (const each of shoves) each.hidden = !stands;
    runCart(stands ? GOAL_SECONDS : 0);
    if ((frames += 1) < HELD_FRAMES) await sleep(FRAME_MILLISECONDS);
  }

  const training = new Training(call, { begin, show });
  training.element.append(html("div", { class: "row" }, ...shoves));
  const note = gettext("Arrows are the actor’s pushes. The redder a box, the sooner the critic expects a fall.");
  const boxes = html("details", {}, html("summary", {}, gettext("The critic’s map")), map.element, html("p", { class: "muted small" }, note));
  element.classList.add("stack", "learning");
  fill(element, training.element, track.element, status, curve, boxes);
  begin();
  return {
    close() {
      training.close();
      cancelAnimationFrame(animation);
    },
  };
}
