const LAST_COLOUR = 17;
const LARGEST_IN_FULL = 16;
const PREFIXES = ["", "k", "M", "G"];

/**
 * Give an element the colour and type size of a tile.
 * @param {HTMLElement} element
 * @param {number} value 0 for none
 * @param {number} length of its text
 */
export function styleTile(element, value, length) {
  element.dataset.rank = String(value && Math.min(Math.round(Math.log2(value)), LAST_COLOUR));
  element.style.setProperty("--digits", String(Math.max(length, 2)));
}

/**
 * Large tiles count in 1024s, as players do: 131072 is 128k.
 * @param {number} value
 */
export function tileText(value) {
  const power = Math.round(Math.log2(value));
  if (power <= LARGEST_IN_FULL) return String(value || "");
  const prefix = PREFIXES[Math.floor(power / 10)];
  return prefix ? `${2 ** (power % 10)}${prefix}` : `2^${power}`;
}

/**
 * @param {HTMLElement} element
 * @param {number} value 0 for none
 */
export function paintTile(element, value) {
  element.textContent = tileText(value);
  styleTile(element, value, element.textContent.length);
  return element;
}
