/** Shortens the names that do not fit, so that no two read alike. */

const MOST_LETTERS = 12;

/** @typedef {{given: string[], rest: string[], number: string}} Parts in letters */

/**
 * The number is what a second student of the same name gets: "Lena Koch (2)".
 * @param {string} name
 * @returns {Parts}
 */
function partsOf(name) {
  const [number] = name.match(/ \(\d+\)$/) ?? [""];
  const [given, ...rest] = name.slice(0, name.length - number.length).split(" ");
  return { given: [...given], rest: [...rest.join(" ")], number };
}

/**
 * @param {string[]} letters
 * @param {number} count
 * @param {string} mark shows that some are left out
 */
function cut(letters, count, mark) {
  return letters.slice(0, count).join("").trim() + (letters.length > count ? mark : "");
}

const RISING = Array.from({ length: MOST_LETTERS }, (_, at) => at + 1);
const FALLING = [...RISING].reverse();

/**
 * The most familiar first: "Lena K.", "Lena Ko.", "Lena", "Len… K.", "Le…och".
 * @type {((parts: Parts) => string)[]}
 */
const ABBREVIATIONS = [
  ...RISING.map((count) => withRest(Infinity, count)),
  ({ given }) => given.join(""),
  ...FALLING.slice(0, -2).flatMap((count) => [1, 2, 3].map((ofRest) => withRest(count, ofRest))),
  ...FALLING.flatMap((count) => [3, 2, 4].map((ofEnd) => withEnding(count, ofEnd))),
];

/**
 * @param {number} ofGiven letters
 * @param {number} ofRest letters
 * @returns {(parts: Parts) => string}
 */
function withRest(ofGiven, ofRest) {
  return ({ given, rest }) => `${cut(given, ofGiven, "…")} ${cut(rest, ofRest, ".")}`.trim();
}

/**
 * @param {number} ofStart letters
 * @param {number} ofEnd letters
 * @returns {(parts: Parts) => string}
 */
function withEnding(ofStart, ofEnd) {
  return ({ given, rest }) => {
    const letters = rest.length ? [...given, " ", ...rest] : given;
    return cut(letters.slice(0, -ofEnd), ofStart, "…") + letters.slice(-ofEnd).join("");
  };
}

/**
 * For each name, the abbreviations that no other of the names shares.
 * @param {string[]} names all different
 */
function shortForms(names) {
  const parts = names.map(partsOf);
  const forms = new Map(names.map((name) => [name, /** @type {Set<string>} */ (new Set())]));
  for (const abbreviate of ABBREVIATIONS) {
    const texts = parts.map((each) => abbreviate(each) + each.number);
    texts.forEach((text, at) => {
      const isUnique = texts.indexOf(text) === texts.lastIndexOf(text) && !forms.has(text);
      if (isUnique) forms.get(names[at])?.add(text);
    });
  }
  return forms;
}

/**
 * `scrollWidth` is rounded, and a fraction of a pixel is enough for an ellipsis.
 * @param {HTMLElement} tag
 */
function isClipped(tag) {
  const text = document.createRange();
  text.selectNodeContents(tag);
  return text.getBoundingClientRect().width > tag.getBoundingClientRect().width + 0.01;
}

/**
 * @param {HTMLElement} element whose name tags share one font
 * @returns {() => void} to call when they or their room have changed
 */
export function nameShortener(element) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  let [known, forms] = ["", shortForms([])];
  return () => {
    const tags = [...element.querySelectorAll("bdi")];
    for (const tag of tags) {
      tag.title ||= tag.textContent ?? "";
      if (tag.textContent !== tag.title) tag.textContent = tag.title;
    }
    // All are measured before any is changed, so that the page is laid out once.
    const clipped = tags.filter(isClipped).map((tag) => ({ tag, room: tag.clientWidth - 1 }));
    if (!clipped.length) return;
    const names = [...new Set(tags.map(({ title }) => title))];
    if (known !== names.join("\n")) [known, forms] = [names.join("\n"), shortForms(names)];
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(tags[0]);
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    for (const { tag, room } of clipped) {
      const choices = [...(forms.get(tag.title) ?? [])];
      tag.textContent = choices.find((text) => ruler.measureText(text).width <= room) ?? tag.title;
    }
  };
}
