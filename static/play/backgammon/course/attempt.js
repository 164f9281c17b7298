/** One task on the board: sets it up, and answers what the learner does. */

import { gettext } from "../../../common/i18n.js";
import { refusalText } from "../refusals.js";
import { goalMarks } from "./goal-marks.js";

/** @import { MountedBoard } from "../board.js" */
/** @import { Turn } from "../turn.js" */
/** @import { Hop, Refusal, Sides, View } from "../types.js" */
/** @import { Task } from "./types.js" */

/** @typedef {"hint" | "miss" | "solved"} Tone */

/**
 * The arrows that are still to be played, or none once the learner has gone another way.
 * @param {Hop[]} arrows
 * @param {Hop[]} made
 */
function remaining(arrows, made) {
  const left = [...arrows];
  for (const [origin, target] of made) {
    const index = left.findIndex((hop) => hop[0] === origin && hop[1] === target);
    if (index < 0) return [];
    left.splice(index, 1);
  }
  return left;
}

export class Attempt {
  #isOpen = true;
  #hasMoved = false;
  /** @type {Sides} */
  #sides = [];
  #task;
  #board;
  #say;

  /**
   * @param {Task} task
   * @param {MountedBoard} board
   * @param {(text: string, tone: Tone) => void} say
   */
  constructor(task, board, say) {
    this.#task = task;
    this.#board = board;
    this.#say = say;
  }

  async start() {
    const [first, ...later] = this.#task.views;
    this.#board.annotate(goalMarks([]));
    this.#board.configure({ direction: !this.#task.marks.includes("way") });
    this.#board.show(first);
    if (await this.#play(later)) this.#offer();
  }

  close() {
    this.#isOpen = false;
  }

  /** @param {Turn} turn as it stands after a gesture */
  follow(turn) {
    const { arrows, marks, wants_undo: wantsUndo, miss } = this.#task;
    this.#sides = turn.sides;
    this.#board.annotate(goalMarks(marks, remaining(arrows, turn.path)));
    if (wantsUndo && turn.started) this.#say(gettext("Now tap Undo."), "hint");
    else if (wantsUndo && this.#hasMoved) this.#solve([]);
    else if (!turn.complete) this.#say("", "hint");
    else if (this.#endingOf("move")) this.#say(gettext("Good. Now tap Done."), "hint");
    else this.#say(`${miss} ${gettext("Tap Undo to try again.")}`, "miss");
    this.#hasMoved ||= turn.started;
  }

  /** @param {Refusal} refusal */
  explain(refusal) {
    this.#say(refusalText(refusal), "miss");
  }

  /** @param {string} action */
  take(action) {
    const ending = this.#endingOf(action);
    if (ending) {
      this.#solve(ending.views);
    } else {
      this.#offer();
      this.#say(this.#task.miss, "miss");
    }
  }

  /** @param {string} action */
  #endingOf(action) {
    return this.#task.endings.find((ending) =>
      action.startsWith("move")
        ? String(ending.views[0].sides) === String(this.#sides)
        : ending.action === action,
    );
  }

  #offer() {
    const { views, legal, marks } = this.#task;
    this.#hasMoved = false;
    this.#board.annotate(goalMarks(marks));
    // For a view that it knows, the board would go on with the half-made move.
    this.#board.show({ ...views[views.length - 1] });
    this.#board.offer(legal);
  }

  /** @param {View[]} views */
  async #solve(views) {
    this.#board.offer(null);
    this.#board.annotate(goalMarks(this.#task.marks.filter((mark) => mark !== "cube")));
    if (await this.#play(views)) this.#say(this.#task.praise, "solved");
  }

  /**
   * @param {View[]} views
   * @returns {Promise<boolean>} false if the learner has left the task meanwhile
   */
  async #play(views) {
    for (const view of views) {
      if (this.#isOpen) await this.#board.animate(view);
    }
    return this.#isOpen;
  }
}
