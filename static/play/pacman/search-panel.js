/** The numbers behind the tree that is drawn on the maze, or those of a student's bot. */

import { byId, fill, setText } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { LETTERS } from "./maze.js";

/** @import { PacmanFrame, Search, Tactic } from "./types.js" */

// Numbers that change 25 times a second cannot be read.
const READABLE_MILLISECONDS = 250;

/** @param {number} direction */
export function directionName(direction) {
  return [gettext("↑ Up"), gettext("→ Right"), gettext("↓ Down"), gettext("← Left")][direction];
}

/** @param {Tactic} tactic */
function tacticName(tactic) {
  return {
    survival: gettext("Survive"),
    pill: gettext("Eat pills"),
    ghost: gettext("Hunt ghosts"),
  }[tactic];
}

/**
 * @param {HTMLElement} element
 * @returns {(frame: PacmanFrame) => void}
 */
export function mountBotValues(element) {
  let drawnAt = -Infinity;
  return ({ weighed = {}, paused, status }) => {
    const isMoving = status === "playing" && !paused;
    if (isMoving && performance.now() - drawnAt < READABLE_MILLISECONDS) return;
    drawnAt = performance.now();
    const [best] = Object.keys(weighed);
    const rows = [...LETTERS, "-"].map((action, direction) => {
      const value = action in weighed ? formatNumber(weighed[action], 2) : "–";
      return row(directionName(direction) ?? gettext("No turn"), [value], action === best);
    });
    fill(element, table([gettext("Way"), gettext("Value")], rows));
  };
}

/** @param {Search} search */
function optionTable({ options, edges, path }) {
  const rows = [...LETTERS].map((letter, direction) => {
    const option = options.find(({ action }) => action === letter);
    const visits = edges.find(([parent, way]) => parent === 0 && way === direction)?.[2] ?? 0;
    const numbers = option && [
      formatNumber(visits),
      percent(option.survival),
      formatNumber(option.pill, 2),
      formatNumber(option.ghost, 2),
    ];
    const chosen = edges[path[0] - 1][1] === direction;
    return row(directionName(direction), numbers ?? ["", "", "", ""], chosen);
  });
  const headings = [
    gettext("Way"),
    gettext("Visits"),
    gettext("Survival"),
    gettext("Pills"),
    gettext("Ghosts"),
  ];
  return table(headings, rows);
}

/** @returns {(frame: PacmanFrame) => void} */
export function mountSearchPanel() {
  let drawnAt = -Infinity;
  return ({ search, paused, tuning }) => {
    if (!search || (!paused && performance.now() - drawnAt < READABLE_MILLISECONDS)) return;
    drawnAt = performance.now();
    setText(byId("tactic"), tuning?.tactics ? tacticName(search.tactic) : gettext("Off"));
    byId("tactic").dataset.tactic = search.tactic;
    setText(byId("simulations"), formatNumber(search.simulations));
    setText(
      byId("milliseconds"),
      gettext("%(time)s ms", { time: formatNumber(search.milliseconds) }),
    );
    byId("shared").hidden = !search.shared;
    fill(byId("options"), optionTable(search));
  };
}
