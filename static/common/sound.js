/** Every sound is a few notes or knocks, made here. The browser remembers whether it is muted. */

import { fill, icon } from "./dom.js";
import { Preferences } from "./preferences.js";

/** @typedef {[shape: OscillatorType | "knock", seconds: number, semitones: number[]]} Tune */

const MIDDLE_C = 261.63;
const LOUDNESS = { triangle: 0.13, square: 0.035, sawtooth: 0.045, sine: 0.13, custom: 0 };
const KNOCK = { loudness: 0.9, sharpness: 5, fading: 0.014, seconds: 0.12 };

/** @param {number} semitone above middle C */
const pitchOf = (semitone) => MIDDLE_C * 2 ** (semitone / 12);

/**
 * Wood on wood: a burst of noise around one pitch.
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} at
 */
function knock(audio, frequency, at) {
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.round(KNOCK.seconds * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (const index of samples.keys()) {
    const envelope = KNOCK.loudness * Math.exp(-index / sampleRate / KNOCK.fading);
    samples[index] = (2 * Math.random() - 1) * envelope;
  }
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: KNOCK.sharpness });
  noise.connect(body).connect(audio.destination);
  noise.start(at);
}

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

  /** @param {HTMLElement} button which then mutes and unmutes */
  mountSwitch(button) {
    const draw = () => {
      fill(button, icon(this.on ? "sound" : "silence"));
      button.setAttribute("aria-pressed", String(this.on));
    };
    button.addEventListener("click", () => {
      this.toggle();
      draw();
    });
    draw();
  }

  /**
   * @param {string} name
   * @param {number} [lift] in semitones
   */
  play(name, lift = 0) {
    const audio = this.#audio;
    if (!this.on || audio?.state !== "running" || !(name in this.#tunes)) return;
    const [type, seconds, semitones] = this.#tunes[name];
    if (type === "knock") {
      semitones.forEach((semitone, index) =>
        knock(audio, pitchOf(semitone + lift), audio.currentTime + index * seconds),
      );
      return;
    }
    const voice = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio, { gain: 0 });
    semitones.forEach((semitone, index) => {
      const at = audio.currentTime + index * seconds;
      voice.frequency.setValueAtTime(pitchOf(semitone + lift), at);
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
