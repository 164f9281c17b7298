/** A race by the counts that players use at the board. */

import { html } from "../common/dom.js";
import { signed } from "../common/figures.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { cubeVerdicts } from "../play/backgammon/analysis.js";
import { holdsLiveCube } from "../play/backgammon/position.js";

/** @import { Judged, Race } from "./types.js" */

/**
 * @param {Race["keith"]} keith
 * @param {Judged} judged
 */
function drawRule(keith, { view, decision }) {
  const values = {
    verdict: cubeVerdicts(view)[keith.verdict],
    difference: signed(keith.on_roll - keith.counts[1], 0),
    doubles: signed(keith.doubles_within, 0),
    takes: signed(keith.takes_from, 0),
  };
  const rule = gettext(
    "Keith’s rule: %(verdict)s. The difference is %(difference)s. The rule doubles up to %(doubles)s, and takes from %(takes)s.",
    values,
  );
  const differs = keith.verdict !== decision.details.verdict.replace("_beaver", "");
  const caveat = view.length
    ? gettext("The rule is for money play, and ignores the score. Go by the verdict.")
    : gettext("A rule of thumb misses some positions, and knows no gammons. Go by the verdict.");
  return [html("p", {}, rule), differs && html("p", { class: "cube-caveat" }, caveat)];
}

/**
 * @param {Race} race
 * @param {Judged} judged
 * @param {string[]} names the player on turn first
 */
export function drawRace({ pips, effective, keith }, judged, names) {
  const less = (/** @type {number[]} */ amounts) =>
    effective.map(({ count, is_exact: isExact }, side) =>
      isExact
        ? formatNumber(count - amounts[side], 2)
        : `≈ ${formatNumber(count - amounts[side], 1)}`,
    );
  const rows = [
    row(gettext("Pip count"), pips.map(String)),
    row(gettext("Effective pip count"), less([0, 0])),
    row(gettext("Wastage"), less(pips)),
    row(gettext("Keith count"), keith.counts.map(String)),
    row(gettext("Plus a seventh, on roll"), [String(keith.on_roll), ""]),
  ];
  const meaning = gettext(
    "The effective pip count is the mean number of rolls to bear off, times 8.167.",
  );
  const accuracy = effective.every((side) => side.is_exact)
    ? gettext("With all checkers home it is exact.")
    : gettext("It is exact with all checkers home. ≈ marks an estimate, good to about half a pip.");
  return [
    table(["", ...names], rows, "race-counts"),
    ...(holdsLiveCube(judged.view) ? drawRule(keith, judged) : []),
    html("p", { class: "effort" }, meaning, " ", accuracy),
  ];
}
