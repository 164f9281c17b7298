/** The beginner's view of a decision: the chance of winning, and one sentence. */

import { html } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { BAR, OFF, moved } from "./position.js";

/** @import { Candidate } from "../../live/protocol.js" */
/** @import { CubeDetails, Hop, PlayDetails, View } from "./types.js" */
/** @import { Seating } from "./wording.js" */

const [HOME, OPPONENTS_HOME] = [6, 19];
const POINTS = Array.from({ length: BAR - 1 }, (_, index) => index + 1);

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * What a beginner can count after a play. Points and blots matter only in an opponent's way.
 * @param {View} view
 * @param {Hop[]} hops
 */
function factsAfter({ sides, turn }, hops) {
  const after = moved(sides, turn, hops);
  const [own, other] = [after[turn], after[1 - turn]];
  const contested = POINTS.filter((point) => point > BAR - other.findLastIndex(Boolean));
  return {
    hit: other[BAR],
    off: own[OFF],
    left: sum(own.slice(1)),
    bar: own[BAR],
    back: sum(own.slice(OPPONENTS_HOME)),
    outside: sum(own.slice(HOME + 1)),
    points: contested.filter((point) => own[point] > 1),
    blots: contested.filter((point) => own[point] === 1).length,
  };
}

/**
 * The most notable thing that a play does, or does better than a rival.
 * @param {View} view
 * @param {Hop[]} hops
 * @param {Hop[]} [rival]
 */
export function playSentence(view, hops, rival) {
  const [before, after, other] = [[], hops, rival ?? []].map((play) => factsAfter(view, play));
  const gained = after.points.filter((point) => !other.points.includes(point));
  if (!after.left) return gettext("It bears off the last checker, and wins.");
  if (after.hit > other.hit) {
    return gettext("It hits a lone checker, which must start again from the bar.");
  }
  if (gained.some((point) => !before.points.includes(point))) {
    return gettext("It makes a point: two checkers together are safe, and block the way.");
  }
  if (gained.length) return gettext("It keeps a point that blocks the way.");
  if (after.off > other.off) {
    const count = after.off - before.off;
    return ngettext("It bears off %(count)s checker.", "It bears off %(count)s checkers.", count);
  }
  if (after.bar < other.bar) return gettext("It brings a checker back in from the bar.");
  if (after.blots < other.blots) return gettext("It leaves fewer lone checkers that could be hit.");
  if (after.back < other.back) return gettext("It gets a checker out of the opponent’s home.");
  if (after.outside < other.outside) return gettext("It brings more checkers home.");
  if (rival) return gettext("It places the checkers better for the next rolls.");
  return after.blots
    ? gettext("It moves on, although a lone checker could be hit.")
    : gettext("It moves on, and leaves nothing to be hit.");
}

/**
 * Why the advised action with the cube, or answer to a resignation, is right.
 * @param {string} action
 * @param {Partial<CubeDetails>} details
 */
export function adviceSentence(action, { verdict, chances }) {
  const leads = (chances?.win ?? 0) > 0.5;
  if (action === "roll") {
    if (verdict === "too_good") return gettext("Playing on for a gammon is worth more than a double.");
    return leads
      ? gettext("The lead is not big enough for a double.")
      : gettext("Without a lead, a double would only help the opponent.");
  }
  if (action === "double") {
    if (!leads) return gettext("At this score, a double has more to gain than to lose.");
    return verdict === "double_pass"
      ? gettext("The lead is so big that a double should make the opponent give up.")
      : gettext("The lead is big enough to play for twice the points.");
  }
  if (action === "pass") return gettext("Giving up now costs less than playing for twice the points.");
  if (action === "accept") return gettext("Playing on would not win more than is offered.");
  if (action === "reject") return gettext("Playing on may win more than is offered.");
  if (action.startsWith("resign")) return gettext("There is no way left to win this game.");
  return gettext("The chances are good enough to play on for twice the points.");
}

/**
 * What an agent's action means. Its own choice need not be the right one.
 * @param {string} action
 */
export function meaningSentence(action) {
  const meanings = {
    double: gettext("It wants to play this game for twice the points."),
    take: gettext("It plays on for twice the points, and only it may double next."),
    pass: gettext("It gives up this game rather than play for twice the points."),
    beaver: gettext("It thinks that it is ahead, and doubles again at once."),
    roll: gettext("It leaves the stake as it is."),
  };
  return Reflect.get(meanings, action) ?? adviceSentence(action, {});
}

/**
 * A bar with the visitor's chance, or else with that of the seat.
 * @param {number} win for `seat`
 * @param {number} seat
 * @param {Seating} seating
 */
export function drawWinChance(win, seat, { names, you }) {
  const whose = you ?? seat;
  const share = whose === seat ? win : 1 - win;
  const parts = [whose, 1 - whose].map((each) => html("span", { class: `seat-${each}` }));
  parts.forEach((part, index) => (part.style.width = `${100 * (index ? 1 - share : share)}%`));
  const label =
    you === null
      ? gettext("%(name)s’s chance of winning this game", { name: names[seat] })
      : gettext("Your chance of winning this game");
  return html(
    "div",
    { class: "win-chance" },
    html("p", {}, html("span", {}, label), " ", html("b", {}, percent(share))),
    html("div", { class: "chances-bar", "aria-hidden": "true" }, ...parts),
  );
}

/**
 * What a worse play gives away, in a few words.
 * @param {Candidate<PlayDetails>} best
 * @param {Candidate<PlayDetails>} worse
 */
export function costText(best, worse) {
  const [better, played] = [best, worse].map(({ details }) => details.chances.win);
  if (Math.round(100 * better) <= Math.round(100 * played)) {
    return gettext("It wins about as often, but fewer points.");
  }
  const values = { played: percent(played), better: percent(better) };
  return gettext("It wins %(played)s of games instead of %(better)s.", values);
}

/**
 * Explains the arrows of a best play and of a worse one.
 * @param {View} view
 * @param {Candidate<PlayDetails>} best
 * @param {Hop[]} hops of the worse play
 * @param {Candidate<PlayDetails>} [worse] if it has been weighed
 */
export function drawComparison(view, best, hops, worse) {
  /** @type {(kind: string, name: string, text?: string) => HTMLElement} */
  const line = (kind, name, text) =>
    html("div", {}, html("p", { class: "legend" }, html("span", { class: kind }, name)), text);
  return [
    line("best", gettext("The best play"), playSentence(view, best.details.steps, hops)),
    line("rival", gettext("The chosen play"), worse && costText(best, worse)),
  ];
}
