/** The tunes of Ms. Pac-Man. */

import { Sound as Synthesiser } from "../../common/sound.js";

/** @type {Record<string, import("../../common/sound.js").Tune>} */
const TUNES = {
  ready: ["triangle", 0.13, [0, 5, 9, 7, 12, 14, 17]],
  pill: ["triangle", 0.045, [2]],
  power: ["square", 0.05, [-10, -5, 2, -5, 2, 7]],
  ghost: ["square", 0.04, [7, 11, 14, 19, 23]],
  fruit: ["triangle", 0.06, [16, 12, 19, 24]],
  life: ["triangle", 0.09, [12, 16, 19, 24, 19, 24]],
  died: ["sawtooth", 0.16, [9, 6, 7, 2, 3, -3, -10]],
  cleared: ["triangle", 0.11, [5, 9, 12, 10, 14, 17, 21]],
};

export class Sound extends Synthesiser {
  #pills = 0;

  /** @param {boolean} playing Watchers start in silence: thirty phones may show one game. */
  constructor(playing) {
    super(playing ? "pacman" : "pacman-watch", playing, TUNES);
  }

  /** @param {string} event */
  play(event) {
    super.play(event, event === "pill" ? [0, 5, 2, 7][(this.#pills += 1) % 4] : 0);
  }
}
