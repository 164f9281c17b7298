/** The words and numbers of each stage of one simulation. */

import { html } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { directionName } from "./search-panel.js";

/** @import { Choice, Lesson } from "./types.js" */
/** @typedef {{step: "selection", depth: number} | {step: "expansion" | "playout" | "backup"}} Stage */

/** @param {string} text */
const paragraph = (text) => html("p", { class: "small" }, text);

/** @param {Lesson["rewards"]} rewards */
function rewardTable({ survival, pill, ghost }) {
  const cells = [survival, pill, ghost].map((n) => formatNumber(n, 3));
  return table(
    ["", gettext("Survival"), gettext("Pills"), gettext("Ghosts")],
    [row(gettext("Reward"), cells)],
  );
}

/** @param {Choice} choice */
function selection({ options, chosen }) {
  const rows = options.map(({ node, direction, visits, value, bonus }) => {
    const scores =
      bonus === null ? ["–", "–"] : [bonus, value + bonus].map((n) => formatNumber(n, 5));
    const cells = [formatNumber(visits), formatNumber(value, 5), ...scores];
    return row(directionName(direction), cells, node === chosen);
  });
  const rule =
    options[0].bonus === null
      ? gettext("A corridor here has too few visits to judge, so the choice is random.")
      : gettext(
          "The highest UCB wins: the value so far, plus a bonus C·√(ln N / n) for few visits. Each visit lowers the winner’s bonus, so UCBs stay close.",
        );
  const headings = [
    gettext("Way"),
    gettext("Visits"),
    gettext("Value"),
    gettext("Bonus"),
    gettext("UCB"),
  ];
  return [paragraph(rule), table(headings, rows)];
}

/** @param {Lesson} lesson */
function expansion({ expansion: { added, leaf }, after }) {
  if (added.length) {
    const growth = ngettext(
      "The path ends at a leaf within the limit, which gains %(count)s corridor.",
      "The path ends at a leaf within the limit, which gains all its %(count)s corridors. One is tried at random.",
      added.length,
    );
    return [paragraph(growth)];
  }
  return [
    paragraph(
      after.edges[leaf - 1][2] <= 1
        ? gettext("This leaf is tried once before it may grow.")
        : gettext(
            "This leaf lies beyond the limit, so the tree does not grow here. Start from an empty tree to see it grow.",
          ),
    ),
  ];
}

/** @param {Lesson} lesson */
function playout({ playout: { trail, ending, retried }, rewards }) {
  const ticks = { ticks: trail.length };
  const story = {
    survived: gettext("She is still alive after %(ticks)s ticks.", ticks),
    died: gettext("She is caught after %(ticks)s ticks.", ticks),
    boxed_in: gettext("After %(ticks)s ticks she is boxed in, which counts as caught.", ticks),
    cleared: gettext("She clears the maze after %(ticks)s ticks.", ticks),
    wasted_power: gettext("She wastes a power pill after %(ticks)s ticks, which ends it.", ticks),
  }[ending];
  return [
    paragraph(
      gettext("She follows the path, and then rules of thumb. The ghosts try to trap her."),
    ),
    retried &&
      paragraph(gettext("The path proved deadly, so the playout starts from its last junction.")),
    paragraph(story ?? ""),
    rewardTable(rewards),
  ];
}

/** @param {Lesson} lesson */
function backup(lesson) {
  const rows = lesson.backup.map(({ before, after }) =>
    row(directionName(after.direction), [
      `${formatNumber(before?.visits ?? 0)} → ${formatNumber(after.visits)}`,
      `${formatNumber(before?.value ?? 0, 4)} → ${formatNumber(after.value, 4)}`,
    ]),
  );
  return [
    paragraph(gettext("The rewards go back up the path, from its far end to the root.")),
    rewardTable(lesson.rewards),
    table([gettext("Way"), gettext("Visits"), gettext("Value")], rows),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {Stage} stage
 */
export function explain(lesson, stage) {
  if (stage.step === "selection") return selection(lesson.selection[stage.depth]);
  return { expansion, playout, backup }[stage.step](lesson);
}
