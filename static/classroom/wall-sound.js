/** The wall's tunes, and the button that mutes them. */

import { byId } from "../common/dom.js";
import { Sound } from "../common/sound.js";

/** @type {Record<string, import("../common/sound.js").Tune>} */
const TUNES = {
  arrival: ["sine", 0.06, [7, 12]],
  opening: ["triangle", 0.12, [0, 7, 4, 12, 9, 16]],
  count: ["square", 0.22, [7]],
  go: ["square", 0.09, [12, 16, 19, 24]],
  question: ["triangle", 0.11, [4, 9, 14]],
  vote: ["sine", 0.05, [19]],
  lead: ["triangle", 0.06, [9, 14, 18]],
  reveal: ["triangle", 0.08, [-5, -3, 0, 2, 4, 7, 12, 16]],
  // A run for each step of the podium, as it rises, and then the fanfare.
  podium: [
    "triangle",
    0.125,
    [-5, -5, -5, -5, 0, 0, -3, 0, -3, -3, -3, -3, 2, 2, -1, 2, 7, 12, 16, 19, 16, 19, 24, 24],
  ],
};

// A host's phone is a remote control, and the projector's page makes the sound.
const sound = new Sound(
  byId("console").dataset.wall ? "wall" : "console",
  matchMedia("(min-width: 56.01rem)").matches,
  TUNES,
);

/**
 * @param {string} name
 * @param {number} [lift] in semitones
 */
export function play(name, lift) {
  sound.play(name, lift);
}

/** @param {HTMLElement} button */
export function mountSoundSwitch(button) {
  sound.mountSwitch(button);
}
