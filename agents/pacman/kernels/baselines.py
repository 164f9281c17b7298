"""The competition's example players."""

from agents.pacman.kernels.jit import inner, kernel
from games.core.kernels import int64
from games.pacman.kernels.ways import away_from, distance, exits, has_pill, towards
from games.pacman.records import GHOSTS, Box, Maze, Play

_FLEE_WITHIN = 20


@inner
def nearest_pill(play: Play, maze: Maze) -> int:
    """Its node. On a tie, a pill goes before a power pill."""
    nearest, least = int64(play.pacman.node), 1 << 30
    for turn in range(maze.pill_count):
        pill = (turn + maze.power_count) % maze.pill_count
        node = int64(maze.pill_node[pill])
        if has_pill(play, pill) and distance(maze, play.pacman.node, node) < least:
            nearest, least = node, distance(maze, play.pacman.node, node)
    return nearest


@kernel
def to_nearest_pill(plays: Box, mazes: Box) -> int:
    play, maze = plays[0], mazes[0]
    return towards(maze, play.pacman, exits(maze, play.pacman), nearest_pill(play, maze))


@kernel
def starter_move(plays: Box, mazes: Box) -> int:
    play, maze = plays[0], mazes[0]
    pacman, prey, least = play.pacman, -1, 1 << 30
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        gap = distance(maze, pacman.node, ghost.node)
        if not (ghost.edible or ghost.lair or ghost.eyes) and gap < _FLEE_WITHIN:
            return away_from(maze, pacman, exits(maze, pacman), ghost.node)
        if ghost.edible and gap < least:
            prey, least = ghost.node, gap
    if prey >= 0:
        return towards(maze, pacman, exits(maze, pacman), prey)
    return to_nearest_pill(plays, mazes)
