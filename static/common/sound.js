/** Every sound is a few notes from an oscillator. The browser remembers whether it is muted. */

import { Preferences } from "./preferences.js";

/** @typedef {[shape: OscillatorType, seconds: number, semitones: number[]]} Tune */

const MIDDLE_C = 261.63;
const LOUDNESS = { triangle: 0.13, square: 0.035, sawtooth: 0.045, sine: 0.13, custom: 0 };

export class Sound {
  #preferences;
  #tunes;
  /** @type {AudioContext | null} */
  #audio = null;

  /**
   * @param {string} name under which the choice is remembered
   * @param {boolean} startsOn
   * @param {Record<string, Tune>} tunes
   */
  constructor(name, startsOn, tunes) {
    this.#preferences = new Preferences(name, { sound: startsOn });
    this.#tunes = tunes;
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

  /**
   * @param {string} name
   * @param {number} [lift] in semitones
   */
  play(name, lift = 0) {
    const audio = this.#audio;
    if (!this.on || audio?.state !== "running" || !(name in this.#tunes)) return;
    const [type, seconds, semitones] = this.#tunes[name];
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
