// choose gets the state of the game in each tick, and returns "N", "E", "S" or "W".
// Change it, and run the bot again. Could she hunt the ghosts that are edible?
function choose({ maze, pacman, ghosts, pills, power_pills }) {
  const hunters = ghosts.filter((ghost) => !ghost.edible && !ghost.lair && !ghost.eyes);
  const threat = maze.nearest(
    pacman.node,
    hunters.map((ghost) => ghost.node),
  );
  if (threat !== undefined && maze.distance(threat, pacman.node) < 12) {
    const exits = Object.entries(maze.exits(pacman.node));
    exits.sort(([, one], [, other]) => maze.distance(threat, other) - maze.distance(threat, one));
    return exits[0][0];
  }
  return maze.toward(pacman.node, maze.nearest(pacman.node, [...pills, ...power_pills]));
}
