// Searches, in each direction, the ground that Pac-Man reaches before any ghost can.
const HORIZON = 70; // steps
const MARGIN = 5;

function choose({ maze, pacman, ghosts, pills, power_pills }) {
  const hunters = ghosts.filter((ghost) => ghost.edible < 20 && !ghost.eyes);
  const prey = ghosts.filter((ghost) => ghost.edible >= 20).map((ghost) => ghost.node);
  const goals = prey.length ? prey : [...pills, ...power_pills];
  const goal = maze.nearest(pacman.node, goals);

  const isSafe = (node, steps) =>
    hunters.every((ghost) => ghost.lair + maze.distance(ghost.node, node) > steps + MARGIN);

  // How many steps she can run this way without being cut off.
  function room(first) {
    const seen = new Set([pacman.node]);
    let frontier = [first];
    for (let steps = 1; steps <= HORIZON; steps++) {
      frontier = [...new Set(frontier)].filter((node) => !seen.has(node) && isSafe(node, steps));
      if (!frontier.length) return steps;
      if (frontier.some((node) => power_pills.includes(node))) break;
      frontier.forEach((node) => seen.add(node));
      frontier = frontier.flatMap((node) => Object.values(maze.exits(node)));
    }
    return HORIZON;
  }

  const exits = Object.entries(maze.exits(pacman.node));
  const values = exits.map(([, node]) => 1000 * room(node) - maze.distance(goal, node));
  return exits[values.indexOf(Math.max(...values))][0];
}
