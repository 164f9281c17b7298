// Alpha-beta search, deeper and deeper.
const POSITIONS = 20000; // It goes no deeper once it has seen so many.
const DEEPEST = 12;
const WIN = 1000;

function choose(state, game) {
  const me = game.actor(state);
  let positions = 0;

  // Where the search stops. It knows only the score: what does game.view(state) add?
  const judge = (state) => game.scores(state)[me] - game.scores(state)[1 - me];

  // I can get alpha elsewhere, and the opponent can hold me to beta.
  function value(state, depth, alpha = -Infinity, beta = Infinity) {
    const outcome = game.outcome(state);
    positions += 1;
    if (outcome && outcome.winner !== null) {
      return (WIN + depth) * (outcome.winner === me ? 1 : -1); // Sooner is better.
    }
    if (outcome || depth === 0) return judge(state);
    const isMine = game.actor(state) === me;
    for (const action of game.legalActions(state)) {
      const found = value(game.apply(state, action), depth - 1, alpha, beta);
      if (isMine) alpha = Math.max(alpha, found);
      else beta = Math.min(beta, found);
      if (alpha >= beta) break;
    }
    return isMine ? alpha : beta;
  }

  // Of equal actions, the first is played.
  const actions = game.legalActions(state).sort(() => Math.random() - 0.5);
  let values = [];
  for (let depth = 0; depth < DEEPEST && positions <= POSITIONS; depth++) {
    values = actions.map((action) => [action, value(game.apply(state, action), depth)]);
  }
  return values;
}
