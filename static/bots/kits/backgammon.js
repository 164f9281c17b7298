// The kit for backgammon.
// A side is 26 counts, each in its owner's numbering: borne off, the points 1 to 24, the bar.
// Checkers move from 24 towards 0, and my point p is their point 25 - p.

"use strict";
{
  /** @typedef {{action: string, mine: number[], theirs: number[]}} Play both sides after it */

  const [OFF, BAR] = [0, 25];
  const FACES = [1, 2, 3, 4, 5, 6];
  const ROLLS = FACES.flatMap((high) =>
    FACES.slice(0, high).map((low) => ({ dice: [high, low], chance: (high === low ? 1 : 2) / 36 })),
  );

  /**
   * The line's fields, and `plays`: each action with its result.
   * @param {string} line
   */
  function read(line) {
    /** @type {{actions: string[], results: object[]}} */
    const state = JSON.parse(line);
    const named = state.results.map((result, at) => ({ action: state.actions[at], ...result }));
    return { ...state, plays: named };
  }

  /** @param {number[]} side */
  function checkedSide(side) {
    if (side?.length === BAR + 1) return side;
    throw new RangeError(`a side is 26 counts, such as state.mine, not ${JSON.stringify(side)}`);
  }

  /**
   * A double may be written four times.
   * @param {number[]} dice
   */
  function checkedDice(dice) {
    const faces = Array.from(dice ?? []);
    const isRoll = faces.length === 2 || (faces.length === 4 && new Set(faces).size === 1);
    if (isRoll && faces.every((face) => FACES.includes(face))) return faces;
    const valid = "two numbers from 1 to 6, such as [3, 1]";
    throw new RangeError(`dice are ${valid}, not ${JSON.stringify(dice)}`);
  }

  /**
   * How far this side's checkers still have to go.
   * @param {number[]} side
   */
  function pips(side) {
    return checkedSide(side).reduce((sum, count, place) => sum + place * count, 0);
  }

  /**
   * @param {number[]} side
   * @param {number} origin
   * @param {number} target
   */
  function moved(side, origin, target) {
    const counts = side.slice();
    counts[origin] -= 1;
    counts[target] += 1;
    return counts;
  }

  /**
   * @param {Play} play
   * @param {number} die
   */
  function steps({ action, mine, theirs }, die) {
    const rear = mine.findLastIndex((count) => count > 0);
    /** @type {Play[]} */
    const found = [];
    for (let origin = rear; origin > (rear === BAR ? BAR - 1 : OFF); origin--) {
      const target = Math.max(OFF, origin - die);
      const blockers = target && theirs[BAR - target];
      const mayBearOff = rear <= 6 && (origin === die || origin === rear);
      if (!mine[origin] || blockers > 1 || (target === OFF && !mayBearOff)) continue;
      found.push({
        action: `${action} ${origin === BAR ? "bar" : origin}/${target || "off"}`,
        mine: moved(mine, origin, target),
        theirs: blockers ? moved(theirs, BAR - target, BAR) : theirs,
      });
    }
    return found;
  }

  /** @param {Play[]} some */
  function distinct(some) {
    /** @param {Play} play */
    const keyOf = ({ mine, theirs }) => String.fromCharCode(...mine, ...theirs);
    return [...new Map(some.map((play) => [keyOf(play), play])).values()];
  }

  /**
   * How many of the dice can be played in this order, and the plays that do so.
   * @param {Play} start
   * @param {number[]} dice
   */
  function longest(start, dice) {
    let [used, found] = [0, [start]];
    for (const die of dice) {
      const further = distinct(found.flatMap((play) => steps(play, die)));
      if (!further.length) break;
      [used, found] = [used + 1, further];
    }
    return { used, found };
  }

  /**
   * One legal play for each distinct result. Swap the sides for the opponent's plays.
   * @param {number[]} mine
   * @param {number[]} theirs
   * @param {number[]} dice
   */
  function plays(mine, theirs, dice) {
    const [high, low] = checkedDice(dice).sort((one, other) => other - one);
    const start = { action: "move", mine: checkedSide(mine), theirs: checkedSide(theirs) };
    if (high === low) {
      const { used, found } = longest(start, Array(4).fill(high));
      return used ? found : [];
    }
    const ends = [longest(start, [high, low]), longest(start, [low, high])];
    const whole = ends.filter(({ used }) => used === 2).flatMap(({ found }) => found);
    // If only one die can be played, it must be the higher.
    return whole.length ? distinct(whole) : (ends.find(({ used }) => used)?.found ?? []);
  }

  Object.assign(globalThis, { kit: { OFF, BAR, ROLLS, settings: {}, read, pips, plays } });
}
