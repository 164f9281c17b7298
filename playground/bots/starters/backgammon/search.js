// Expectimax: judge each play by the opponent's best reply, averaged over their rolls.
const CANDIDATES = 5;

function choose(state) {
  if (state.phase !== "move") return cubeAction(state);
  state.plays.sort((one, other) => judge(other.mine, other.theirs) - judge(one.mine, one.theirs));
  const values = state.plays.slice(0, CANDIDATES).map(average);
  return state.plays[values.indexOf(Math.max(...values))].action;
}

function average({ mine, theirs }) {
  if (mine[kit.OFF] === 15) return Infinity;
  let sum = 0;
  for (const { dice, chance } of kit.ROLLS) {
    const replies = kit.plays(theirs, mine, dice).map((play) => judge(play.mine, play.theirs));
    sum -= chance * (replies.length ? Math.max(...replies) : judge(theirs, mine));
  }
  return sum;
}

function judge(mine, theirs) {
  return strength(mine) - strength(theirs);
}

// Blocks count most in and next to the home board.
function strength(side) {
  let value = 8 * side[kit.OFF] - 6 * side[kit.BAR] - kit.pips(side);
  for (let point = 1; point <= 24; point++) {
    if (side[point] === 1) value -= 1;
    if (side[point] > 1) value += point >= 3 && point <= 8 ? 8 : 3;
    if (side[point] > 0 && point > 6) value -= 0.1 * point * side[point];
  }
  return value;
}

function cubeAction({ phase, mine, theirs, actions }) {
  const lead = kit.pips(theirs) / kit.pips(mine);
  if (phase === "roll") return lead > 1.25 ? "double" : "roll";
  return lead < 0.7 && actions.includes("pass") ? "pass" : actions[0];
}
