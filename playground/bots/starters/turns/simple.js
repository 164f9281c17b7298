// choose returns an action, or a value for each action. Then the best one is played.
// Change it, and run the bot again. console.log(game.view(state)) shows what you can judge by.
function choose(state, game) {
  const me = game.actor(state);
  const actions = game.legalActions(state);
  if (!kit.turn.results.length) return actions[0]; // There are too many to look at.
  return actions.map((action) => [action, judge(game.apply(state, action), game, me)]);
}

// A win is best and a loss is worst. Otherwise the score counts, and luck breaks ties.
function judge(state, game, me) {
  const outcome = game.outcome(state);
  const scores = game.scores(state);
  if (outcome && outcome.winner !== null) return outcome.winner === me ? 1000 : -1000;
  return scores[me] - (scores[1 - me] ?? 0) + Math.random() / 10;
}
