const LAST_COLOUR = 17;
const LONGEST_NUMBER = 7;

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

/** @param {number} value */
export function tileText(value) {
  const number = String(value || "");
  return number.length > LONGEST_NUMBER ? `2^${Math.round(Math.log2(value))}` : number;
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
