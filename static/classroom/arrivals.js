/** The names of those who are here, each popping up as its student arrives. */

import { html, redrawer, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { nameShortener } from "./short-names.js";
import { nameTag } from "./standings.js";
import { isHere } from "./students.js";
import { play } from "./wall-sound.js";

/** @import { HostFrame } from "./types.js" */

const MOST_ROWS = 10;
const MOST_COLUMNS = 5;
const SCALE = [0, 2, 4, 7, 9];

/**
 * @param {HTMLElement} element
 * @returns {(frame: HostFrame) => void}
 */
export function mountArrivals(element) {
  const [heading, list] = [html("h2"), html("ul", { class: "plain-list" })];
  const [redraw, shortenNames] = [redrawer(list), nameShortener(list)];
  /** @type {Set<number> | null} */
  let known = null;
  element.append(heading, list);
  new ResizeObserver(shortenNames).observe(list);
  return ({ students }) => {
    const here = students.filter(isHere);
    const count = ngettext("%(count)s student is here", "%(count)s students are here", here.length);
    setText(heading, here.length ? count : gettext("Waiting for students…"));
    const isNew = (/** @type {{id: number}} */ { id }) => known?.has(id) === false;
    if (here.some(isNew)) play("arrival", SCALE[here.length % SCALE.length]);
    const columns = Math.min(MOST_COLUMNS, Math.ceil(here.length / MOST_ROWS));
    list.style.setProperty("--columns", String(columns || 1));
    redraw(here, () =>
      here.map((each) =>
        html("li", { class: isNew(each) && "new" }, nameTag(each.name, Boolean(each.bot))),
      ),
    );
    known = new Set(here.map(({ id }) => id));
    shortenNames();
  };
}
