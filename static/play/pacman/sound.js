/** Every sound is a few notes from an oscillator. */

import { Preferences } from "../../common/preferences.js";

/** @type {Record<string, [shape: OscillatorType, seconds: number, semitones: number[]]>} */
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
const MIDDLE_C = 261.63;
const LOUDNESS = { triangle: 0.13, square: 0.035, sawtooth: 0.045, sine: 0.13, custom: 0 };

export class Sound {
  #preferences;
  /** @type {AudioContext | null} */
  #audio = null;
  #pills = 0;

  /** @param {boolean} playing Watchers start in silence: thirty phones may show one game. */
  constructor(playing) {
    this.#preferences = new Preferences(playing ? "pacman" : "pacman-watch", { sound: playing });
    // Browsers let a page make sound only once it has been touched.
    for (const type of ["keydown", "pointerup", "click"])
      addEventListener(type, () => this.#unlock());
  }

  get on() {
    return this.#preferences.values.sound;
  }

  toggle() {
    this.#preferences.set("sound", !this.on);
    this.#unlock();
  }

  /** @param {string} event */
  play(event) {
    const audio = this.#audio;
    if (!this.on || audio?.state !== "running" || !(event in TUNES)) return;
    const [type, seconds, semitones] = TUNES[event];
    const lift = event === "pill" ? [0, 5, 2, 7][(this.#pills += 1) % 4] : 0;
    const voice = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio, { gain: 0 });
    semitones.forEach((semitone, index) => {
      const at = audio.currentTime + index * seconds;
      voice.frequency.setValueAtTime(MIDDLE_C * 2 ** ((semitone + lift) / 12), at);
      volume.gain.setTargetAtTime(LOUDNESS[type], at, 0.004);
      volume.gain.setTargetAtTime(0, at + 0.7 * seconds, 0.012);
    });
    voice.connect(volume).connect(audio.destination);
    voice.start();
    voice.stop(audio.currentTime + semitones.length * seconds + 0.05);
  }

  #unlock() {
    if (this.on) (this.#audio ??= new AudioContext()).resume();
  }
}
