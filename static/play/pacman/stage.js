/** Draws the live game or its replay at the display's rate, with its score and its sounds. */

import { byId, html, redrawer, setText } from "../../common/dom.js";
import { formatNumber } from "../../common/i18n.js";
import { prefersStillness } from "../../common/motion.js";
import { endingScene, recentPoints, sceneBetween } from "./scene.js";
import { drawSearch } from "./tree-drawing.js";

/** @import { Walkthrough } from "./lesson.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Sound } from "./sound.js" */
/** @import { PacmanFrame, Scene, View } from "./types.js" */
/** @typedef {{score: number, counts: boolean}} Best the visitor's, and whether this game may raise it */

const LONGEST_FRAME_SECONDS = 0.1;

export class Stage {
  /** @type {Replay | null} */
  replay = null;
  /** @type {Walkthrough | null} */
  walkthrough = null;

  #parts;
  /** @type {PacmanFrame | null} */
  #frame = null;
  #phaseSince = -Infinity;
  #drawnAt = 0;
  #heard = -1;
  #redrawLives = redrawer(byId("lives"));

  /** @param {{board: {draw: (scene: Scene) => void}, mazes: Maze[], playhead: Playhead, sound: Sound, best: Best}} parts */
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
    this.#frame = frame;
    this.#parts.playhead.take(frame);
  }

  #draw() {
    const seconds = Math.min(LONGEST_FRAME_SECONDS, (performance.now() - this.#drawnAt) / 1000);
    this.#drawnAt = performance.now();
    this.replay?.advance(seconds);
    const scene = this.replay
      ? this.#replayScene(this.replay)
      : this.#frame && this.#liveScene(this.#frame);
    if (scene) this.#parts.board.draw({ ...scene, flash: scene.flash && !prefersStillness() });
  }

  /** @param {Replay} replay */
  #replayScene(replay) {
    const { mazes } = this.#parts;
    const tick = Math.floor(replay.now);
    const view = replay.viewAt(tick);
    if (!view) return null;
    this.#present(view);
    if (replay.isEnding) return endingScene(mazes, view, replay.endingSeconds);
    const scene = sceneBetween(mazes, view, replay.viewAt(tick + 1), replay.now - tick);
    return {
      ...scene,
      labels: recentPoints(scene.maze, (past) => replay.viewAt(past), replay.now),
    };
  }

  /**
   * @param {PacmanFrame} frame
   * @returns {Scene}
   */
  #liveScene({ phase }) {
    const { mazes, playhead } = this.#parts;
    const { now } = playhead;
    const tick = Math.floor(now);
    const view = playhead.viewAt(tick);
    this.#present(view);
    if (phase === "dying" || phase === "cleared") {
      return endingScene(mazes, view, (performance.now() - this.#phaseSince) / 1000);
    }
    const scene = sceneBetween(
      mazes,
      view,
      now > tick ? playhead.viewAt(tick + 1) : view,
      now - tick,
    );
    if (this.walkthrough?.isOpen) return this.walkthrough.decorate(scene, view.pacman.node);
    const search = playhead.searchAt(view.tick);
    const root = playhead.storedAt(search?.tick ?? tick)?.pacman.node;
    return {
      ...scene,
      labels: recentPoints(scene.maze, (past) => playhead.storedAt(past), now),
      below: (pen) => search && root !== undefined && drawSearch(pen, scene.maze, root, search),
    };
  }

  /** @param {View} view */
  #present({ tick, score, level, lives, events, pacman }) {
    if (tick !== this.#heard) for (const event of events) this.#parts.sound.play(event);
    this.#heard = tick;
    Object.assign(byId("board").dataset, { tick, node: pacman.node, heading: pacman.heading });
    setText(byId("score"), formatNumber(score));
    const { best } = this.#parts;
    const reached = this.replay ? (this.#frame?.views.at(-1)?.score ?? 0) : score;
    setText(byId("best"), formatNumber(Math.max(best.score, best.counts ? reached : 0)));
    setText(byId("level"), formatNumber(level + 1));
    this.#redrawLives(lives, () => [
      html("span", { class: "visually-hidden" }, String(lives)),
      ...Array.from({ length: lives }, () => html("i", { class: "pac-life" })),
    ]);
  }
}
