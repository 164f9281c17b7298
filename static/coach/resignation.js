/** A review's verdict on an offer to resign, or on the answer to it. */

import { html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { ERROR, drawChances, equity } from "../play/backgammon/analysis.js";
import { actionText, pointsText, sizeText } from "../play/backgammon/wording.js";
import { drawGrade } from "./grades.js";

/** @import { Moment } from "./types.js" */

/** @param {Moment} moment */
export const isResignation = ({ decision }) => decision.details.kind === "resignation";

/** @param {string} action */
const choiceText = (action) =>
  action === "play on" ? gettext("Plays on") : actionText({ action, label: action });

/**
 * @param {Moment} moment
 * @param {string[]} names
 */
export function drawResignation({ seat, view, decision, loss }, names) {
  const { resigner, size, chances, playing_on: playingOn, resigned } = decision.details;
  const title = seat === resigner ? gettext("%(name)s offers to resign", { name: names[seat] }) : gettext("%(name)s to answer the resignation", { name: names[seat] });
  const values = { name: names[resigner], on: equity(playingOn), resigned: equity(resigned) };
  const rows = decision.candidates.map(({ action, value }) =>
    row(choiceText(action), [equity(value)], action === decision.action),
  );
  const isTooSmall = seat === resigner && resigned - playingOn >= ERROR;
  return html(
    "section",
    { class: "analysis verdict-panel" },
    html("header", { class: "row spread" }, html("h3", {}, title), drawGrade(loss)),
    html("p", { class: "muted small" }, `${sizeText(size)}, ${pointsText(size * (view.cube ?? 1))}`),
    html(
      "p",
      {},
      gettext("For %(name)s, playing on is worth %(on)s and the resignation %(resigned)s.", values),
      " ",
      isTooSmall && gettext("Too small an offer costs nothing, since it can be rejected."),
    ),
    table([gettext("Decision"), gettext("Equity")], rows),
    drawChances(chances, resigner, names),
    html("p", { class: "muted small" }, gettext("Resignations do not count towards PR.")),
  );
}
