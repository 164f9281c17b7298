import { html } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { formatValue } from "./drawing.js";
import { FLOOR, GHOST, LONGEST_WALK, PILL, START, WALL } from "./learner.js";

/** @import { GridWorld, QLearner } from "./learner.js" */
/** @import { Scene, Update } from "./types.js" */

const ARROWS = "↑→↓←";

/** @returns {Record<string, string>} */
export const kindNames = () => ({
  [WALL]: gettext("Wall"),
  [PILL]: gettext("Pill"),
  [GHOST]: gettext("Ghost"),
  [START]: gettext("Pac-Man"),
  [FLOOR]: gettext("Floor"),
});

/** @param {number} points */
export const signed = (points) => (points > 0 ? "+" : "") + formatValue(points);

/**
 * @param {GridWorld} world
 * @param {Scene} scene
 * @param {number} square
 */
export function squareText({ width, squares }, { values, arrows }, square) {
  const place = gettext("column %(column)s, row %(row)s", { column: (square % width) + 1, row: Math.floor(square / width) + 1 });
  const value = values[square] === null ? "" : formatValue(Number(values[square]));
  return `${place}: ${kindNames()[squares[square]]} ${value} ${arrows[square].map((move) => ARROWS[move]).join("")}`.trim();
}

/**
 * What happened, and then the sum, with a word under each number.
 * @param {QLearner} learner
 * @param {Update} update
 */
export function explainUpdate(learner, update) {
  const { world, isWalkOver, settings: { rate, discount } } = learner;
  const [arrow, kind] = [ARROWS[update.move], world.squares[update.after]];
  const went = update.explored ? gettext("A random move: %(arrow)s.", { arrow }) : gettext("His best guess: %(arrow)s.", { arrow });
  const ending = { [PILL]: gettext("The pill!"), [GHOST]: gettext("A ghost!") }[kind];
  const tired = isWalkOver && gettext("After %(count)s steps he starts anew.", { count: LONGEST_WALK });
  /** @type {(number: string, word: string) => HTMLElement} */
  const term = (number, word) => html("span", {}, html("b", {}, number), " ", html("small", {}, word), " ");
  const toCome = (discount < 1 ? `${formatNumber(discount, 2)} × ` : "") + formatValue(update.toCome);
  const target = formatValue(update.reward + discount * update.toCome);
  const result = term(target, rate < 1 ? gettext("in all") : gettext("for %(arrow)s", { arrow }));
  const terms = [term(signed(update.reward), gettext("points now")), " + ", term(toCome, gettext("to come")), " = ", result];
  const moved = { arrow, old: formatValue(update.old), new: formatValue(update.value) };
  const best = learner.value(update.square);
  const other = best > update.value && gettext("The square shows its best move: %(best)s.", { best: formatValue(best) });
  const remark = rate < 1 ? gettext("So %(arrow)s goes from %(old)s to %(new)s.", moved) : other;
  return [
    html("p", {}, `${went} ${ending || tired || ""}`),
    html("p", { class: "maze-sum" }, ...terms),
    remark && html("p", { class: "maze-remark" }, remark),
  ];
}

/**
 * @param {GridWorld} world
 * @param {number[]} route
 */
export function routeText({ squares, rewards }, route) {
  const [steps, kind] = [route.length - 1, squares[route[route.length - 1]]];
  const points = signed(route.slice(1).reduce((total, square) => total + rewards[square], 0));
  if (kind === PILL) return ngettext("To the pill in %(count)s step: %(points)s.", "To the pill in %(count)s steps: %(points)s.", steps, { points });
  if (kind === GHOST) return ngettext("Into a ghost in %(count)s step: %(points)s.", "Into a ghost in %(count)s steps: %(points)s.", steps, { points });
  return gettext("He walks to and fro for ever.");
}

/** @param {QLearner} learner */
export function tallyText({ walks, pills, ghosts }) {
  const counts = { walks: formatNumber(walks), pills: formatNumber(pills), ghosts: formatNumber(ghosts) };
  return gettext("Walks %(walks)s · pills %(pills)s · ghosts %(ghosts)s", counts);
}
