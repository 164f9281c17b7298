/** The board's settings, which this browser remembers. */

import { Preferences } from "../../common/preferences.js";

/** Milliseconds for one checker's move. */
const TEMPOS = { slow: 600, normal: 340, fast: 170, instant: 0 };

/**
 * @param {HTMLElement} element holds a control for each setting, by name
 * @param {() => void} onChange
 */
export function mountSettings(element, onChange) {
  const preferences = new Preferences("backgammon", {
    speed: "normal",
    tutor: "off",
    mirrored: false,
    turned: false,
    autoRoll: false,
    autoForced: false,
    autoBearOff: false,
  });
  const { values } = preferences;
  for (const control of [
    ...element.querySelectorAll("input"),
    ...element.querySelectorAll("select"),
  ]) {
    const name = /** @type {keyof typeof values} */ (control.name);
    const property = control.type === "checkbox" ? "checked" : "value";
    Reflect.set(control, property, values[name]);
    control.addEventListener("change", () => preferences.set(name, Reflect.get(control, property)));
  }
  preferences.addEventListener("change", onChange);
  return () => {
    const { speed, ...others } = values;
    return { ...others, tempo: Number(Reflect.get(TEMPOS, speed) ?? TEMPOS.normal) };
  };
}
