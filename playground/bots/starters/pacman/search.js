// Plays each route some junctions ahead with the kit's model, and takes the best.
const HORIZON = 64; // ticks
const DISCOUNT = 0.99; // for each tick, so that points count more the sooner they come
const NEAR = 12; // The model guesses, so she keeps so many steps from a ghost.
const DEATH = -10000;
const BACK = { N: "S", E: "W", S: "N", W: "E" };

function choose(state) {
  const ahead = onward(state);
  // In a corridor, it need not think in every tick.
  if (ahead.length === 1 && state.tick % 4) return ahead[0];
  const end = state.tick + HORIZON;
  // Turning round costs a little, or she would dither.
  const values = state.actions.map((way) => value(state, way, end) - (ahead.includes(way) ? 0 : 3));
  return state.actions[values.indexOf(Math.max(...values))];
}

const onward = (state) => state.actions.filter((way) => way !== BACK[state.pacman.heading]);

// Of going this way to the next junction, and on from there as well as she can.
function value(state, way, end) {
  const after = kit.follow(state, way, end - state.tick);
  if (after.died) return DEATH - (end - after.tick); // Later is better: the ghosts may yet turn away.
  let rest;
  if (after.cleared || after.over) rest = 500;
  else if (after.tick >= end) rest = judge(after);
  else rest = Math.max(...onward(after).map((turn) => value(after, turn, end)));
  const fading = rest > DEATH / 2 ? DISCOUNT ** (after.tick - state.tick) : 1;
  return after.score - state.score + fading * rest - danger(after);
}

function danger({ maze, pacman, ghosts }) {
  const hunters = ghosts.filter((ghost) => ghost.edible < 10 && ghost.lair < 10 && !ghost.eyes);
  const gaps = hunters.map((ghost) => maze.distance(pacman.node, ghost.node));
  return 30 * (NEAR - Math.min(NEAR, ...gaps));
}

// Where the search stops: be near something to eat. Could she save her power pills?
function judge({ maze, pacman, ghosts, pills, power_pills }) {
  const prey = ghosts.filter((ghost) => ghost.edible > 20).map((ghost) => ghost.node);
  const goals = [prey, pills, power_pills].find((nodes) => nodes.length);
  return (prey.length ? 200 : 100) - maze.distance(pacman.node, maze.nearest(pacman.node, goals));
}
