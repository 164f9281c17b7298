/** The pole balancers' panel: the cart under the newest weights, and the critic's map. */

import { fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { boxOf } from "./brains.js";
import { makeControls } from "./controls.js";
import { makeMap } from "./map.js";
import { STEP_SECONDS } from "./physics.js";
import { Rig } from "./rig.js";
import { makeStrip, makeTrack } from "./track.js";

/** @import { Scene } from "./brains.js" */

/** People cannot push 50 times a second. */
const SLOW_MOTION = 0.2;
const REST_SECONDS = 0.7;
const LONGEST_FRAME_SECONDS = 0.1;

/** @param {Scene["method"]} method */
function mapText(method) {
  const layout = gettext(
    "In each grid the pole leans from left to right, and turns to the right in the top row. Arrows are the pushes.",
  );
  const colour = {
    critic: gettext("The redder a box, the sooner the critic expects a failure."),
    networks: gettext(
      "The redder, the sooner the critic expects a failure. The networks know no boxes: this is what they say in the middle of each.",
    ),
    alone: gettext("Without a critic, no box has a value."),
    boxes: gettext("BOXES has no critic, so no box has a value."),
  };
  return `${layout} ${colour[method]}`;
}

/** @param {Rig} rig */
function statusText({ steps, hand, best }) {
  const [now, learner, visitor] = [steps, best.learner, best.visitor].map((each) =>
    formatNumber(each),
  );
  if (hand !== null && !steps)
    return gettext("Hold ← or → to start. It runs in slow motion for you.");
  return best.visitor
    ? gettext("Step %(now)s · its best here %(learner)s · yours %(visitor)s", {
        now,
        learner,
        visitor,
      })
    : gettext("Step %(now)s · its best here %(learner)s", { now, learner });
}

/**
 * @param {HTMLElement} element
 * @returns {import("../types.js").Panel<Scene>}
 */
export function mount(element) {
  const closing = new AbortController();
  const [track, strip, map] = [makeTrack(), makeStrip(), makeMap()];
  const controls = makeControls({ press, swap, pause }, closing.signal);
  const status = html("p", { class: "pole-status" });
  const [mapTitle, mapNote] = [html("h3"), html("p", { class: "muted small" })];
  const signalNote = gettext("Up: better than the critic expected. Down: worse.");
  const signals = html(
    "section",
    { class: "stack pole-signals" },
    html("h3", {}, gettext("Internal reinforcement")),
    strip.element,
    html("p", { class: "muted small" }, signalNote),
  );
  /** @type {Rig | null} */
  let rig = null;
  let [paused, due, drawnAt, request] = [prefersReducedMotion(), 0, 0, 0];

  /** A cart that stands still is drawn only after a change. */
  function drawSoon() {
    request ||= requestAnimationFrame(frame);
  }

  function pause() {
    paused = !paused;
    drawSoon();
  }

  /** @param {number} way */
  function press(way) {
    if (!rig) return;
    if (way) paused = false;
    if (rig.hand === null) rig.shove(way);
    else rig.hand = way;
    drawSoon();
  }

  function swap() {
    if (!rig) return;
    rig.hand = rig.hand === null ? 0 : null;
    rig.restart();
    [paused, due] = [false, 0];
    drawSoon();
  }

  /** @param {number} seconds */
  function run(seconds) {
    if (!rig || paused || (rig.hand === 0 && !rig.steps)) return;
    due += seconds * (rig.hand === null || rig.failed ? 1 : SLOW_MOTION);
    for (; due >= STEP_SECONDS && !rig.failed; due -= STEP_SECONDS) rig.step();
    if (due < REST_SECONDS) return;
    due = 0;
    rig.restart();
  }

  /** @param {number} now in milliseconds */
  function frame(now) {
    request = 0;
    if (closing.signal.aborted || !rig) return;
    run(Math.min((now - (drawnAt || now)) / 1000, LONGEST_FRAME_SECONDS));
    drawnAt = paused ? 0 : now;
    track.draw(rig);
    strip.draw(rig);
    map.mark(boxOf(rig.cart));
    controls.draw({ byHand: rig.hand !== null, paused });
    setText(status, statusText(rig));
    if (!paused) drawSoon();
  }

  const cart = html("div", { class: "stack" }, track.element, status, controls.element, signals);
  const boxes = html("section", { class: "stack" }, mapTitle, map.element, mapNote);
  return {
    show(scene) {
      if (!rig) fill(element, html("div", { class: "pole-panel" }, cart, boxes));
      rig ??= new Rig(scene);
      rig.learn(scene);
      map.paint(rig.brain);
      drawSoon();
      signals.hidden = scene.method === "boxes";
      const judges = scene.method === "critic" || scene.method === "networks";
      setText(mapTitle, judges ? gettext("The critic’s map") : gettext("The boxes"));
      setText(mapNote, mapText(scene.method));
    },
    close: () => closing.abort(),
  };
}
