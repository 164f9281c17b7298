/** Q-learning in a maze, step by step or fast. Lessons and the lab's page mount it. */

import { button, fill, html, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { loadStyles } from "../../common/styles.js";
import { tabStorage } from "../tab-storage.js";
import { drawRewards, drawSettings, mountTools, placed } from "./editor.js";
import { mountField } from "./field.js";
import { GridWorld, QLearner } from "./learner.js";
import { explainUpdate, routeText, tallyText } from "./wording.js";

/** @import { Options, Scene } from "./types.js" */

const FRAME_MILLISECONDS = 60;
/** Fast begins at one step a frame, and doubles its speed after so many frames. */
const DOUBLING_FRAMES = 18;
const [FAST_WALKS, FAST_STEPS] = [500, 15_000];
const ROUTE_MILLISECONDS = 260;
const LOOP_STEPS = 12;

/**
 * A square shows what he has learned there. It has no arrow while an untried move looks best.
 * @param {QLearner} learner
 * @param {boolean} showsMoves
 * @returns {Scene}
 */
function sceneOf(learner, showsMoves) {
  const { tried, square, last } = learner;
  return {
    values: tried.map((moves, at) => (moves.size ? learner.value(at) : null)),
    arrows: tried.map((moves, at) => learner.bestMoves(at).filter((move) => moves.has(move))),
    moveValues: showsMoves ? learner.q : undefined,
    pacman: { square, heading: last?.move ?? 1 },
  };
}

/**
 * @param {HTMLElement} element
 * @param {{options: Options, place: string, onEdit?: (options: Options) => void}} setting
 *   Without `onEdit`, the tab keeps an edited maze.
 */
export async function mount(element, { options: given, place, onEdit }) {
  await Promise.all(["common/painting.css", "lab/maze/exhibit.css"].map(loadStyles));
  const kept = tabStorage(`maze.${JSON.stringify(given)}`);
  /** @type {Options} */
  let options = (!onEdit && kept.read()) || given;
  /** @type {ReturnType<typeof mountPane>[]} */
  let panes = [];
  /** @type {QLearner[]} */
  let learners = [];
  let timer = 0;

  const tools = given.edit ? mountTools() : null;
  const mazes = html("div", { class: "maze-panes" });
  const showsMoves = html("input", { type: "checkbox" });
  const fast = button("", () => (fast.dataset.running ? pause() : runFast()), "primary");
  const moving = [button(gettext("One step"), step), fast, button(gettext("Show his route"), showRoutes)];
  const controls = html("div", { class: "maze-controls" }, ...moving, button(gettext("Start again"), reset, "quiet"));
  const each = html("label", { class: "check" }, showsMoves, gettext("Show a number for each move"));
  const settings = place === "alone" && given.edit && drawSettings(options, change, each);
  const rewards = drawRewards(options, given.edit ? change : null);
  const parts = html("div", {}, mazes, controls, html("div", { class: "maze-setup" }, tools?.element, rewards, settings));
  const root = html("div", { class: "maze", "data-place": place, "data-edit": given.edit }, parts);
  showsMoves.addEventListener("change", () => draw());
  // A click must not take the arrow keys from the host's clicker.
  if (place === "wall") mazes.addEventListener("mousedown", (event) => event.preventDefault());
  fill(element, root);

  /** @param {string} title */
  function mountPane(title) {
    /** @type {(square: number, isDragged: boolean) => void} */
    const edit = (square, isDragged) => change({ rows: placed(options.rows, square, tools?.chosen() ?? "", isDragged) });
    const field = mountField(new GridWorld(options), tools && edit);
    const [tally, story] = [html("span", { class: "muted" }), html("div", { class: "maze-story", role: "status" })];
    const heading = html("p", { class: "maze-tally" }, title && html("b", {}, title), tally);
    return { field, tally, story, element: html("div", { class: "maze-pane" }, heading, field.element, story) };
  }

  /** @param {(learner: QLearner, at: number) => Partial<Scene>} [more] */
  function draw(more = () => ({})) {
    learners.forEach((learner, at) => {
      const scene = { ...sceneOf(learner, showsMoves.checked), ...more(learner, at) };
      panes[at].field.show(learner.world, scene, Boolean(fast.dataset.running));
      setText(panes[at].tally, tallyText(learner));
    });
  }

  /** @param {(learner: QLearner) => string} text */
  function tell(text) {
    learners.forEach((learner, at) => fill(panes[at].story, html("p", {}, text(learner))));
  }

  function halt() {
    clearInterval(timer);
    delete fast.dataset.running;
    setText(fast, gettext("Learn fast"));
  }

  function reset() {
    halt();
    const [world, isPair] = [new GridWorld(options), options.learner === "both"];
    const kinds = isPair ? [false, true] : [options.learner === "sarsa"];
    learners = kinds.map((sarsa) => new QLearner(world, Math.random, { ...options, sarsa }));
    if (panes.length !== learners.length) {
      for (const { field } of panes) field.close();
      panes = (isPair ? [gettext("Q-learning"), "SARSA"] : [""]).map(mountPane);
      fill(mazes, ...panes.map((pane) => pane.element));
      root.toggleAttribute("data-pair", isPair);
    }
    const isShutIn = !world.moves(world.start).length;
    for (const control of moving) control.disabled = isShutIn;
    tell(() => (isShutIn ? gettext("He is walled in. Take a wall away.") : gettext("He knows nothing yet.")));
    draw();
  }

  /** @param {Partial<Options>} changes */
  function change(changes) {
    if (JSON.stringify({ ...options, ...changes }) === JSON.stringify(options)) return;
    options = { ...options, ...changes };
    (onEdit ?? kept.write)(options);
    reset();
  }

  function step() {
    halt();
    learners.forEach((learner, at) => {
      learner.step();
      if (learner.last) fill(panes[at].story, ...explainUpdate(learner, learner.last));
    });
    draw(({ last }) => ({ corrected: last }));
  }

  function pause() {
    halt();
    tell(() => gettext("A number says how many points he expects from there on."));
    draw();
  }

  function runFast() {
    halt();
    fast.dataset.running = "yes";
    setText(fast, gettext("Stop"));
    tell(() => gettext("He walks, and corrects a number at every step."));
    const ends = learners.map(({ walks, steps }) => [walks + FAST_WALKS, steps + FAST_STEPS]);
    const isDone = (/** @type {number} */ at) => learners[at].walks >= ends[at][0] || learners[at].steps >= ends[at][1];
    let frames = 0;
    timer = setInterval(() => {
      const steps = Math.floor(2 ** (frames++ / DOUBLING_FRAMES));
      learners.forEach((learner, at) => {
        for (let count = 0; count < steps && !isDone(at); count += 1) learner.step();
      });
      if (learners.every((_, at) => isDone(at))) showRoutes();
      else draw();
    }, FRAME_MILLISECONDS);
  }

  /** He follows his arrows once, without random moves and without learning. */
  function showRoutes() {
    halt();
    for (const learner of learners) learner.goToStart();
    const routes = learners.map((learner) => learner.route());
    const walks = routes.map((route, at) => {
      const walk = [...route];
      const loop = route.length - 1 - route.indexOf(route[route.length - 1]);
      while (loop && walk.length < route.length + LOOP_STEPS) walk.push(walk[walk.length - loop]);
      return walk.map((square, count) => {
        const { world } = learners[at];
        const heading = count && world.moves(walk[count - 1]).find((move) => world.after(walk[count - 1], move) === square);
        return { square, heading: count ? Number(heading) : 1 };
      });
    });
    tell((learner) => routeText(learner.world, routes[learners.indexOf(learner)]));
    let count = 0;
    const advance = () => {
      // At the end he is back at the start, so that it shows where the route leads.
      draw((_, at) => ({ route: routes[at], ...(walks[at][count] && { pacman: walks[at][count] }) }));
      if (walks.every((walk) => count >= walk.length)) halt();
      count += 1;
    };
    timer = setInterval(advance, ROUTE_MILLISECONDS);
    advance();
  }

  reset();
  return {
    show() {},
    close() {
      halt();
      for (const { field } of panes) field.close();
    },
  };
}
