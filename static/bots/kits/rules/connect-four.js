// The rules of Connect Four. An action is a column, from "1" to "7".
// They stand before the kit, which takes them over.

"use strict";
{
  /**
   * `cells` has the top row first: "r" for seat 0, "y" for seat 1, "." for empty.
   * @typedef {{cells: string, turn: number | null, winner: number | null}} State
   */

  const [ROWS, COLUMNS, DISCS] = [6, 7, "ry"];
  const ACTIONS = [..."1234567"];
  const CELLS = [...Array(ROWS * COLUMNS).keys()];
  // To the right, downwards, and along both diagonals.
  const FOURS = CELLS.flatMap((cell) =>
    [1, COLUMNS, COLUMNS + 1, COLUMNS - 1]
      .map((step) => [0, 1, 2, 3].map((far) => cell + far * step))
      .filter((four) => four.every((each, far) => !far || isNeighbour(four[far - 1], each))),
  );
  const FOURS_THROUGH = CELLS.map((cell) => FOURS.filter((four) => four.includes(cell)));

  /**
   * @param {number} cell
   * @param {number} later
   */
  function isNeighbour(cell, later) {
    return later < CELLS.length && Math.abs((cell % COLUMNS) - (later % COLUMNS)) <= 1;
  }

  /** @type {(cells: string, four: number[]) => boolean} */
  const isWon = (cells, four) => four.every((at) => cells[at] !== "." && cells[at] === cells[four[0]]);

  /** @param {State} state */
  const legalActions = ({ cells, turn }) =>
    turn === null ? [] : ACTIONS.filter((_action, column) => cells[column] === ".");

  /** @param {State} state */
  const scores = ({ winner }) => [Number(winner === 0), Number(winner === 1)];

  /**
   * @param {State} state
   * @param {string} action
   * @returns {State}
   */
  function apply({ cells: before, turn }, action) {
    let cell = ACTIONS.indexOf(String(action));
    if (turn === null || before[cell] !== ".") {
      throw new RangeError(`${JSON.stringify(action)} is not one of the actions`);
    }
    while (before[cell + COLUMNS] === ".") cell += COLUMNS;
    const cells = before.slice(0, cell) + DISCS[turn] + before.slice(cell + 1);
    const winner = FOURS_THROUGH[cell].some((four) => isWon(cells, four)) ? turn : null;
    return { cells, turn: winner === null && cells.includes(".") ? 1 - turn : null, winner };
  }

  /** @param {State} state */
  function view({ cells, winner }) {
    const won = winner === null ? [] : FOURS.filter((four) => isWon(cells, four)).flat();
    return { rows: ROWS, columns: COLUMNS, cells, line: CELLS.filter((cell) => won.includes(cell)) };
  }

  const rules = {
    start: () => ({ cells: ".".repeat(CELLS.length), turn: 0, winner: null }),
    actor: (/** @type {State} */ state) => state.turn,
    outcome: (/** @type {State} */ state) =>
      state.turn === null ? { scores: scores(state), winner: state.winner } : null,
    ...{ legalActions, apply, view, scores },
  };
  Object.assign(globalThis, { kit: { rules } });
}
