/** The board's settings, which this browser remembers. */

import { Preferences } from "../../common/preferences.js";

/** Milliseconds for one checker's move. */
const TEMPOS = { slow: 600, normal: 340, fast: 170, instant: 0 };

/**
 * @param {HTMLElement} element holds a control for each setting, by name
 * @param {() => void} onChange
 * @param {...HTMLElement} others which hold some too
 */
export function mountSettings(element, onChange, ...others) {
  const preferences = new Preferences("backgammon", {
    speed: "normal",
    tutor: "off",
    numbers: false,
    guide: true,
    mirrored: false,
    turned: false,
    autoRoll: false,
    autoForced: false,
    autoBearOff: false,
  });
  const { values } = preferences;
  const controls = [element, ...others].flatMap((holder) => [
    ...holder.querySelectorAll("input"),
    ...holder.querySelectorAll("select"),
  ]);
  for (const control of controls) {
    const name = /** @type {keyof typeof values} */ (control.name);
    const property = control.type === "checkbox" ? "checked" : "value";
    Reflect.set(control, property, values[name]);
    control.addEventListener("change", () => preferences.set(name, Reflect.get(control, property)));
  }
  preferences.addEventListener("change", onChange);
  return () => {
    const { speed, ...rest } = values;
    return { ...rest, tempo: Number(Reflect.get(TEMPOS, speed) ?? TEMPOS.normal) };
  };
}
