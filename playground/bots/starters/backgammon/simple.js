// choose gets the state of the game, and returns one of state.actions.
function choose(state) {
  if (state.phase !== "move") return state.actions[0]; // Never double, always take.
  return state.plays.sort((one, other) => judge(other) - judge(one))[0].action;
}

// Higher is better. Change this, and run the bot again.
// mine[p] is the number of your checkers on point p. They move from 24 towards 0.
function judge({ mine, theirs }) {
  const points = mine.slice(1, 25);
  const alone = points.filter((count) => count === 1).length;
  const blocks = points.filter((count) => count > 1).length;
  return kit.pips(theirs) - kit.pips(mine) + 3 * blocks - 3 * alone + 8 * mine[kit.OFF];
}
