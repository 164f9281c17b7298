/** Plays the scenes of agents/lab/exhibition.py on a board, turn by turn. */

import { sleep } from "../common/motion.js";

/** @import { ExhibitionScene, Turn } from "./types.js" */

const LONGEST_LAG_SECONDS = 5;
const REPEAT_AFTER_MILLISECONDS = 3000;

/**
 * When no scene follows, the last one repeats.
 * @template View
 * @param {(turn: Turn<View>, milliseconds: number, follows: boolean) => unknown} draw
 *   may return a promise; unless the turn `follows` the one on show, it must not be animated
 */
export function playExhibition(draw) {
  /** @type {Turn<View>[]} */
  let waiting = [];
  /** @type {ExhibitionScene<View> | null} */
  let latest = null;
  let [shown, queued, playing, closed, repeat] = [-1, 0, false, false, 0];

  async function play() {
    if (playing) return;
    playing = true;
    for (let turn; latest && !closed && (turn = waiting.shift());) {
      const milliseconds = 1000 / latest.turns_per_second;
      const follows = turn.number === shown + 1 && turn.action !== null;
      shown = turn.number;
      await Promise.all([draw(turn, milliseconds, follows), sleep(milliseconds)]);
    }
    playing = false;
    if (!closed) repeat = setTimeout(playAgain, REPEAT_AFTER_MILLISECONDS);
  }

  function playAgain() {
    if (!latest || latest.turns.length < LONGEST_LAG_SECONDS * latest.turns_per_second) return;
    waiting = [...latest.turns];
    play();
  }

  return {
    /** @param {ExhibitionScene<View>} scene */
    show(scene) {
      clearTimeout(repeat);
      const { turns, turns_per_second: speed } = scene;
      const last = turns.at(-1)?.number ?? 0;
      // A resumed run begins a new game, with numbers of its own.
      if (last < queued || waiting.length > LONGEST_LAG_SECONDS * speed)
        [waiting, queued] = [[], 0];
      waiting.push(...turns.filter(({ number }) => number > queued));
      [latest, queued] = [scene, last];
      play();
    },
    close() {
      closed = true;
      clearTimeout(repeat);
    },
  };
}
