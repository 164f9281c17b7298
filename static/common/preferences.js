/**
 * Settings that this browser remembers. Stored values of the wrong type give way to the defaults.
 * @template {Record<string, string | number | boolean>} Values
 */
export class Preferences extends EventTarget {
  #key;

  /**
   * @param {string} name
   * @param {Values} defaults
   */
  constructor(name, defaults) {
    super();
    this.#key = `playground.${name}.v1`;
    this.values = { ...defaults };
    const stored = this.#read();
    for (const [key, value] of Object.entries(defaults)) {
      if (typeof stored[key] === typeof value) Reflect.set(this.values, key, stored[key]);
    }
  }

  /**
   * Change one setting, and fire "change".
   * @param {keyof Values} key
   * @param {Values[keyof Values]} value
   */
  set(key, value) {
    this.values[key] = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.values));
    } catch {
      // Storage is blocked or full: the setting lasts for this page only.
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {Record<string, unknown>} */
  #read() {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }
}
