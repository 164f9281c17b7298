/** The sounds of a backgammon table. */

import { Sound } from "../../common/sound.js";

/** @type {Record<string, import("../../common/sound.js").Tune>} */
const TUNES = {
  dice: ["knock", 0.055, [34, 39, 31, 37, 33, 29]],
  checker: ["knock", 0, [22]],
  hit: ["knock", 0.07, [30, 17, 12]],
  off: ["knock", 0.05, [27, 34]],
  double: ["sine", 0.11, [7, 14]],
  take: ["knock", 0.08, [15, 15]],
  won: ["triangle", 0.1, [4, 7, 12]],
  triumph: ["triangle", 0.11, [0, 4, 7, 12, 7, 12, 16]],
  lost: ["sine", 0.18, [4, 0]],
};

/**
 * Phones, students and watchers start in silence, since thirty of them may share a room. Each of
 * the last two has a choice of its own, so that sound at home does not carry over into class.
 * @param {boolean} plays
 */
export function tableSound(plays) {
  const isStudent = Boolean(document.getElementById("class-bar"));
  const role = isStudent ? "class" : plays ? "play" : "watch";
  const startsOn = role === "play" && matchMedia("(hover: hover)").matches;
  return new Sound(`backgammon-sound-${role}`, startsOn, TUNES);
}
