import kit


def choose(state: kit.State) -> str:
    """Gets the state of the game in each tick, and returns "N", "E", "S" or "W"."""
    # Change this, and run the bot again. Could she hunt the ghosts that are edible?
    maze, here = state.maze, state.pacman.node
    hunters = [each.node for each in state.ghosts if not (each.edible or each.lair or each.eyes)]
    threat = maze.nearest(here, hunters)
    if threat is not None and maze.distance(threat, here) < 12:
        exits = maze.exits(here)
        return max(exits, key=lambda way: maze.distance(threat, exits[way]))
    return maze.toward(here, maze.nearest(here, state.pills + state.power_pills))
