/** Building elements. Strings always become text, never markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

const ICONS = new URL("icons.svg", import.meta.url).pathname;
const KEPT_ANNOUNCEMENTS = 8;

/**
 * Replace an element's children, leaving out the false and the missing.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Unchanged text is left alone, which spares a layout and keeps a selection.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name a symbol in icons.svg */
export function icon(name) {
  const picture = svg("use", { href: `${ICONS}#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, picture);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {string} [variants] classes such as "primary small"
 */
export function button(label, onClick, variants = "") {
  const element = html("button", { type: "button", class: `button ${variants}` }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * @param {string} name a symbol in icons.svg
 * @param {string} label
 * @param {() => void} onClick
 * @param {string} [variants]
 */
export function iconButton(name, label, onClick, variants = "") {
  const element = button("", onClick, `square ${variants}`);
  return build(element, { "aria-label": label, title: label }, [icon(name)]);
}

/**
 * An element that the template must have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * The value that Django's `json_script` filter wrote.
 * @param {string} id
 */
export function readJson(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * Have screen readers say this once they have finished what came before.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements");
  log.append(html("p", {}, text));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.children[0].remove();
}

/**
 * Gives a function that refills `element` only when its `state` differs from the last one,
 * so that focus and typed text survive unrelated updates.
 * @param {Element} element
 * @returns {(state: unknown, children: () => Child[]) => void}
 */
export function redrawer(element) {
  /** @type {string | null} */
  let drawn = null;
  return (state, children) => {
    const key = JSON.stringify(state);
    if (key !== drawn) fill(element, ...children());
    drawn = key;
  };
}

/**
 * Whether a key press belongs to the browser or to a control, and so is no page shortcut.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(event.target instanceof Element)) return false;
  const activates = event.key === "Enter" || event.key === " ";
  const typing = "input:not([type=checkbox]), select, textarea, dialog";
  return Boolean(event.target.closest(activates ? `${typing}, input, button, a, summary` : typing));
}
