/** One position's cube action at every score of a short match. Each cell links to its score. */

import { html } from "../common/dom.js";
import { gettext, pgettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { ERROR, cubeVerdicts, equity } from "../play/backgammon/analysis.js";
import { boardAddress } from "./api.js";
import { drawCode, gainOfDoubling, verdictCode } from "./cube-window.js";

/** @import { View } from "../play/backgammon/types.js" */
/** @import { AtScore, Away, Judged, ScoreGrid } from "./types.js" */

/** @param {Away} away */
function awayHeading({ points, crawford }) {
  return crawford ? pgettext("Crawford game", "C") : String(points);
}

/**
 * Whether another choice, by either player, would be no error.
 * @param {AtScore} cell
 */
function isClose(cell) {
  const doubles = cell.verdict?.startsWith("double");
  const answerIsClose = doubles && Math.abs(cell.double_take - 1) < ERROR;
  return answerIsClose || Math.abs(gainOfDoubling(cell)) < ERROR;
}

/**
 * @param {AtScore} cell
 * @param {string} score in words
 * @param {View} view
 */
function cellText(cell, score, view) {
  if (!cell.verdict) return `${score}: ${gettext("Doubling is not possible here.")}`;
  return gettext("%(score)s: %(verdict)s. No double %(waiting)s, taken %(taken)s.", {
    score,
    verdict: cubeVerdicts(view)[cell.verdict],
    waiting: equity(cell.no_double),
    taken: equity(cell.double_take),
  });
}

/**
 * @param {ScoreGrid} grid
 * @param {Judged} judged
 * @param {string[]} names the player on turn first
 */
export function drawScoreGrid({ aways, rows, money, ply }, { id, view, decision }, names) {
  const needs = [view.turn, 1 - view.turn].map((seat) => view.length - view.score[seat]);
  const [ours, theirs] = needs.map((points) =>
    aways.findIndex(
      (away) => away.points === points && away.crawford === (view.crawford && points === 1),
    ),
  );
  const current = view.length ? rows[ours]?.[theirs] : money;

  /** @type {(cell: AtScore, score: string) => HTMLElement} */
  const drawCell = (cell, score) => {
    const text = cellText(cell, score, view);
    const link = {
      class: `cube-code ${cell.verdict ?? "no-cube"}`,
      href: boardAddress({ id: cell === current ? id : cell.id }),
      target: "_blank",
      title: text,
      "aria-label": text,
      "aria-current": cell === current && "true",
    };
    const close = cell.verdict && isClose(cell) && html("sup", {}, "*");
    return html("a", link, cell.verdict ? verdictCode(cell.verdict) : "–", close);
  };
  const lines = rows.map((cells, line) => {
    const drawn = cells.map((cell, column) => {
      const values = { ours: aways[line].points, theirs: aways[column].points };
      const score =
        aways[line].crawford || aways[column].crawford
          ? gettext("%(ours)s-away %(theirs)s-away, Crawford", values)
          : gettext("%(ours)s-away %(theirs)s-away", values);
      return cell && drawCell(cell, score);
    });
    return row(awayHeading(aways[line]), drawn);
  });
  const axes = gettext(
    "Points needed by the doubler (%(doubler)s, down) and the taker (%(taker)s, across).",
    { doubler: names[0], taker: names[1] },
  );
  const verdicts = new Set([money, ...rows.flat()].flatMap((cell) => cell?.verdict ?? []));
  const key = [...verdicts].map((each) =>
    html("span", {}, drawCode(each), " ", cubeVerdicts(view)[each]),
  );
  const note = gettext(
    "C is the Crawford game, and 1 comes after it. – means no cube to turn, and * a choice within 0.02. At %(depth)s-ply.",
    { depth: ply },
  );
  const differs = current?.verdict && current.verdict !== decision.details.verdict;
  const caveat = gettext(
    "The verdict above comes from another search, which differs at this score.",
  );
  const forMoney = gettext("Money play");
  return [
    html("p", { class: "effort" }, axes),
    table(["", ...aways.map(awayHeading)], lines, "score-grid"),
    html("p", { class: "for-money" }, forMoney, drawCell(money, forMoney)),
    differs && html("p", { class: "cube-caveat" }, caveat),
    html("p", { class: "cube-key" }, ...key),
    html("p", { class: "effort" }, note),
  ];
}
