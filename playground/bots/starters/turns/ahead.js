// Looks one action ahead, and leaves the opponent as few choices as it can.
function choose({ actions, results, seat }) {
  if (!results.length) return actions[0]; // There are too many actions.
  return actions.map((action, number) => [action, judge(results[number], seat)]);
}

function judge(after, me) {
  // after.view shows the board. What else makes a position good?
  if (after.winner !== null) return after.winner === me ? 1000 : -1000;
  const lead = after.scores[me] - (after.scores[1 - me] ?? 0);
  const freedom = after.actor === me ? after.choices : -after.choices;
  return 10 * lead + freedom + Math.random() / 10;
}
