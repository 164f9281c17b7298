/** Values and arrows spread through a maze, as the student's code sweeps it or learns from walks. */

import { fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { prefersReducedMotion, sleep } from "../../common/motion.js";
import { PILL } from "../../lab/maze/learner.js";
import { mountMaze, sceneOf } from "./maze-scene.js";
import { Training } from "./training.js";

/** @import { EndingOptions } from "../types.js" */
/** @import { MazeFrame } from "./types.js" */

const FRAME_MILLISECONDS = 400;
/** The first walks are slow enough to follow. */
const [SLOW_WALKS, SLOW_MILLISECONDS] = [3, 1500];
const SHORTEST_STEP = 30;

/** @param {MazeFrame} frame */
function progressText({ count, change, guess, mean }) {
  const number = formatNumber(count);
  if (change !== undefined) {
    return gettext("Sweep %(number)s. The largest change was %(change)s.", { number, change: formatNumber(change, 2) });
  }
  if (guess === undefined || mean === undefined) return gettext("Walk %(number)s.", { number });
  const figures = { number, guess: formatNumber(guess, 1), mean: formatNumber(mean, 1) };
  return gettext("Walk %(number)s. Your value for the start is %(guess)s; the walks brought %(mean)s on average.", figures);
}

/**
 * @param {HTMLElement} element
 * @param {EndingOptions} options
 */
export async function mount(element, { call, data }) {
  const { world, field } = await mountMaze(data.rows);
  const status = html("p", { class: "learning-status" });
  const home = { square: world.start, heading: 1 };
  let scene = sceneOf(world, [], []);

  function begin() {
    scene = sceneOf(world, [], []);
    field.show(world, { ...scene, pacman: home }, false);
  }

  /**
   * The latest walk, over the values from before it. Of a long one, only the end is shown.
   * @param {number[]} walk
   * @param {number} milliseconds
   */
  async function showWalk(walk, milliseconds) {
    const shown = walk.slice(-Math.ceil(milliseconds / SHORTEST_STEP));
    for (let at = 1; at < shown.length && training.isRunning; at += 1) {
      const heading = [-world.width, 1, world.width, -1].indexOf(shown[at] - shown[at - 1]);
      field.show(world, { ...scene, pacman: { square: shown[at], heading } }, true);
      await sleep(milliseconds / shown.length);
    }
  }

  /** @param {MazeFrame} frame */
  async function show(frame) {
    const { walk, route, count } = frame;
    const milliseconds = walk && count <= SLOW_WALKS ? SLOW_MILLISECONDS : FRAME_MILLISECONDS;
    await (walk && !prefersReducedMotion() ? showWalk(walk, milliseconds) : sleep(milliseconds));
    scene = sceneOf(world, frame.values, frame.arrows);
    // TD(0) is given its arrows, so their route is no result.
    const hasRoute = frame.is_over && frame.guess === undefined && world.squares[route[route.length - 1]] === PILL;
    field.show(world, { ...scene, route: hasRoute ? route : [] }, false);
    const steps = route.length - 1;
    const result = ngettext("The arrows lead to the pill in %(count)s step.", "The arrows lead to the pill in %(count)s steps.", steps);
    setText(status, `${progressText(frame)} ${hasRoute ? result : ""}`);
  }

  const training = new Training(call, { begin, show });
  element.classList.add("stack", "learning");
  fill(element, training.element, field.element, status);
  begin();
  return {
    close() {
      training.close();
      field.close();
    },
  };
}
