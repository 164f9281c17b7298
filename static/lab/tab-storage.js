/**
 * A value that outlasts a reload of this tab, unless the browser blocks its storage.
 * @param {string} name
 */
export function tabStorage(name) {
  const key = `playground.${name}.v1`;
  return {
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    write(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The value then lasts for this page only.
      }
    },
  };
}
