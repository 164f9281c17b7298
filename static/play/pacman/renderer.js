/** Draws the live game or its replay at the display's rate, with its score and its sounds. */

import { byId, html, redrawer, setText } from "../../common/dom.js";
import { formatNumber } from "../../common/i18n.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { endingScene, recentPoints, sceneBetween } from "./scene.js";
import { drawSearch } from "./tree-drawing.js";

/** @import { Replay } from "../../live/replay.js" */
/** @import { StepLog } from "../../live/step-log.js" */
/** @import { Walkthrough } from "./lesson.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Sound } from "./sound.js" */
/** @import { TickBuffer } from "./tick-buffer.js" */
/** @import { PacmanFrame, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{score: number, counts: boolean}} Best the visitor's, and whether this game may raise it */

const [TICK_MILLISECONDS, ENDING_MILLISECONDS] = [40, 1600];
/** After the last frame, the last ticks and an ending are still to be drawn. */
const SETTLING_MILLISECONDS = 2000;

/** @param {View} view */
const isEnding = (view) => Boolean(view.ending) || view.events.includes("died");

/**
 * How long a replay shows a tick. A death or a cleared maze takes its time.
 * @param {View} view
 */
export const millisecondsOf = (view) => (isEnding(view) ? ENDING_MILLISECONDS : TICK_MILLISECONDS);

export class Renderer {
  /** @type {Walkthrough | null} */
  walkthrough = null;

  #parts;
  /** @type {PacmanFrame | null} */
  #frame = null;
  #phaseSince = -Infinity;
  #frameAt = 0;
  #drawnStill = "";
  #heard = -1;
  #redrawLives = redrawer(byId("lives"));

  /**
   * @param {{board: {draw: (scene: Scene) => void}, mazes: Maze[], ticks: TickBuffer,
   *   replay: Replay<View>, log: StepLog<View>, sound: Sound, best: Best}} parts
   */
  constructor(parts) {
    this.#parts = parts;
    const everyFrame = () => {
      requestAnimationFrame(everyFrame);
      this.#draw();
    };
    everyFrame();
  }

  /** @param {PacmanFrame} frame */
  take(frame) {
    if (this.#frame && frame.phase !== this.#frame.phase) {
      this.#phaseSince = performance.now();
      if (frame.phase === "ready") this.#parts.sound.play("ready");
    }
    [this.#frame, this.#frameAt] = [frame, performance.now()];
    this.#parts.ticks.take(frame);
  }

  #draw() {
    const still = this.#still();
    if (still && still === this.#drawnStill) return;
    const { isOpen } = this.#parts.replay;
    const scene = isOpen ? this.#replayScene() : this.#frame && this.#liveScene(this.#frame);
    if (!scene) return;
    this.#parts.board.draw({ ...scene, flash: scene.flash && !prefersReducedMotion() });
    this.#drawnStill = still;
  }

  /** Names the picture while nothing moves, so that it is drawn only once. Otherwise "". */
  #still() {
    const { isOpen, playing, seq } = this.#parts.replay;
    const rests = this.#frame?.paused || this.#frame?.status === "finished";
    const hasSettled = performance.now() - this.#frameAt > SETTLING_MILLISECONDS;
    if (!rests || !hasSettled || playing || this.walkthrough?.isOpen) return "";
    return `${this.#frameAt} ${isOpen} ${seq}`;
  }

  #replayScene() {
    const { mazes, replay, log } = this.#parts;
    const { seq: tick, progress } = replay;
    const view = log.knownView(tick);
    if (!view) return null;
    this.#present(view);
    if (replay.playing && isEnding(view)) {
      return endingScene(mazes, view, (progress * ENDING_MILLISECONDS) / 1000);
    }
    const scene = sceneBetween(mazes, view, log.knownView(tick + 1), progress);
    const labels = recentPoints(scene.maze, (past) => log.knownView(past), tick + progress);
    return { ...scene, labels };
  }

  /**
   * @param {PacmanFrame} frame
   * @returns {Scene}
   */
  #liveScene({ phase }) {
    const { mazes, ticks } = this.#parts;
    const { now } = ticks;
    const tick = Math.floor(now);
    const view = ticks.viewAt(tick);
    this.#present(view);
    if (phase === "dying" || phase === "cleared") {
      return endingScene(mazes, view, (performance.now() - this.#phaseSince) / 1000);
    }
    const scene = sceneBetween(
      mazes,
      view,
      now > tick ? ticks.viewAt(tick + 1) : view,
      now - tick,
    );
    if (this.walkthrough?.isOpen) return this.walkthrough.decorate(scene, view.pacman.node);
    const search = ticks.searchAt(view.tick);
    const root = ticks.storedAt(search?.tick ?? tick)?.pacman.node;
    return {
      ...scene,
      labels: recentPoints(scene.maze, (past) => ticks.storedAt(past), now),
      below: (pen) => search && root !== undefined && drawSearch(pen, scene.maze, root, search),
    };
  }

  /** @param {View} view */
  #present({ tick, score, level, lives, events, pacman }) {
    if (tick !== this.#heard) for (const event of events) this.#parts.sound.play(event);
    this.#heard = tick;
    Object.assign(byId("board").dataset, { tick, node: pacman.node, heading: pacman.heading });
    setText(byId("score"), formatNumber(score));
    const { best, replay } = this.#parts;
    const reached = replay.isOpen ? (this.#frame?.views.at(-1)?.score ?? 0) : score;
    setText(byId("best"), formatNumber(Math.max(best.score, best.counts ? reached : 0)));
    setText(byId("level"), formatNumber(level + 1));
    this.#redrawLives(lives, () => [
      html("span", { class: "visually-hidden" }, String(lives)),
      ...Array.from({ length: lives }, () => html("i", { class: "pac-life" })),
    ]);
  }
}
