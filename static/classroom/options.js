/** The agent's ranking of a position's actions, with the class's votes if there are any. */

import { button, html } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";

/** @import { Activity, Option } from "./types.js" */
/** @typedef {Option & {rank?: number, votes?: number, good?: boolean}} Ranked */

/**
 * @param {Ranked} option
 * @param {number} most
 */
function voteBar({ votes = 0, good }, most) {
  const bar = html("span", { class: good ? "good" : null });
  bar.style.setProperty("--share", String(votes / most));
  return html("span", { class: "cls-votes" }, bar, html("strong", {}, formatNumber(votes)));
}

/**
 * @param {Ranked[]} options best first
 * @param {Activity["values"]} values
 * @param {{shown: string, own?: string, pick: (option: Option) => void}} choice
 */
export function optionTable(options, { title, digits }, { shown, own, pick }) {
  const most = Math.max(1, ...options.map(({ votes = 0 }) => votes));
  const hasVotes = options.some(({ votes }) => votes !== undefined);
  const rows = options.map((option, at) => {
    const name = html(
      "span",
      { class: "row" },
      button(`${option.rank ?? at + 1}. ${option.label}`, () => pick(option), "quiet small"),
      option.good && html("span", { class: "badge accent" }, gettext("good")),
      option.action === own && html("span", { class: "badge warm" }, gettext("yours")),
    );
    const cells = [
      formatNumber(option.value, digits),
      ...(hasVotes ? [voteBar(option, most)] : []),
    ];
    return row(name, cells, option.action === shown);
  });
  const headings = [gettext("The agent’s ranking"), title, ...(hasVotes ? [gettext("Votes")] : [])];
  return table(headings, rows, "cls-options");
}
