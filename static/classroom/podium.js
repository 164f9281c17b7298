/** The first three places, on their steps. */

import { html, icon } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { figure, nameTag, withoutCommonNote } from "./standings.js";

/** @import { Column, Standings } from "./types.js" */

const [NAMES_A_STEP, NAMES_ON_A_LONE_STEP] = [3, 30];
/** When the winner's step has risen; see show.css. */
export const WINNER_SECONDS = 2;

/**
 * The label comes first, since "1 Points" would need a singular.
 * @param {Column} column
 * @param {number | null} value
 */
function labelled(column, value) {
  return html("span", {}, `${column.label}: `, html("b", {}, figure(value, column)));
}

/**
 * Null if nobody has a place. Whoever shares a place shares its step.
 * @param {Standings} standings
 */
export function podium({ columns, rows }) {
  const isLone = !rows.some(({ place }) => place === 2 || place === 3);
  const most = isLone ? NAMES_ON_A_LONE_STEP : NAMES_A_STEP;
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = withoutCommonNote(rows).filter((row) => row.place === place);
    if (!sharing.length) return [];
    const [{ cells, note }] = sharing;
    const more = sharing.length - most;
    const names = html(
      "div",
      { class: sharing.length > 1 ? "names shared" : "names" },
      place === 1 && icon("cup"),
      ...sharing.slice(0, most).map((row) => nameTag(row.name, row.is_agent)),
      more > 0 && html("span", { class: "more" }, gettext("and %(count)s more", { count: more })),
    );
    const step = html(
      "div",
      { class: "step" },
      html("strong", {}, formatNumber(place)),
      ...columns.map((each, at) => !each.minor && cells[at] !== null && labelled(each, cells[at])),
      sharing.every((row) => row.note) && html("span", {}, `(${note})`),
    );
    return [html("li", { "data-place": place }, names, step)];
  });
  return steps.length ? html("ol", { class: "plain-list cls-podium" }, ...steps) : null;
}
