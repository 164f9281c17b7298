"""How ghosts move under the competition's rules: one node a tick, on orders given beforehand."""

from games.pacman.kernels.jit import inlined, pasted
from games.pacman.kernels.teams import next_direction
from games.pacman.kernels.ways import happens, walk
from games.pacman.layout import NOWHERE
from games.pacman.records import ATE_POWER, GHOSTS, REVERSED, Actor, Maze, Play

_REVERSAL_CHANCE = 0.0015


@inlined
def _moves_now(play: Play, ghost: Actor) -> bool:
    return not (ghost.lair or (ghost.edible and play.edible_ticks & 1 == 0))


@pasted
def give_orders(play: Play, maze: Maze) -> None:
    """Ghosts choose before they see Pac-Man's move."""
    for number in range(GHOSTS):
        if _moves_now(play, play.ghosts[number]):
            play.ghosts[number].order = next_direction(play, maze, number)


@inlined
def carry_out_orders(play: Play, maze: Maze) -> None:
    reverse = play.events & ATE_POWER or (
        play.reverses_at_random and happens(play, _REVERSAL_CHANCE)
    )
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if reverse:
            if ghost.heading != NOWHERE:
                walk(maze, ghost, ghost.heading ^ 2)
                play.events |= REVERSED
        elif _moves_now(play, ghost):
            walk(maze, ghost, ghost.order)
