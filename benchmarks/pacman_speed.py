"""Ticks a second on one core, in whole games of a non-reversing random Pac-Man and random ghosts.

    python -m benchmarks.pacman_speed --mazes DIR --peer PATH

The search's own rate, with its playout rules and its tree, follows.
"""

import time

import numba
import numpy as np

from agents.core import Budget
from agents.core.arena import play_ticks
from agents.pacman.kernels.playout import random_direction
from agents.pacman.mcts import TreeSearch
from benchmarks.pacman_common import add_peer_option, competition, parser_for_mazes, peer_games
from games.core import Seed
from games.pacman.game import PACMAN
from games.pacman.kernels.levels import restart
from games.pacman.kernels.tick import tick
from games.pacman.records import CLEARED, DIED, RecordArray, array_of
from games.pacman.tables import tables_of

GAMES = 40_000


@numba.njit(_nrt=False)
def play_on(plays: RecordArray, mazes: RecordArray) -> None:
    """Until the game is over or the maze changes."""
    play, maze = plays[0], mazes[0]
    while True:
        tick(plays, mazes, random_direction(play, maze))
        if play.over or play.events & CLEARED:
            return
        if play.events & DIED:
            restart(play, maze)


def our_rate(settings: dict) -> float:
    start, ticks, seconds = PACMAN.start(settings), 0, 0.0
    mazes = [tables_of(layout) for layout in start.settings.layouts]
    play_on(array_of(start.record()), array_of(mazes[0]))
    for word in np.random.SeedSequence(0).generate_state(GAMES, np.uint64):
        play = start.record()
        play["random"] = word
        started = time.perf_counter()
        while not play["over"]:
            maze = mazes[play["level"] % len(mazes)]
            if play["events"] & CLEARED:
                restart(play, maze)
            play_on(array_of(play), array_of(maze))
        seconds += time.perf_counter() - started
        ticks += play["tick"]
    return ticks / seconds


def search_rate(settings: dict) -> float:
    agent, budget = TreeSearch(), Budget(simulations=1000)
    play_ticks(PACMAN, settings, TreeSearch(), Seed.from_text("0"), budget, ticks=1)
    started = time.perf_counter()
    play_ticks(PACMAN, settings, agent, Seed.from_text("0"), budget, ticks=1000)
    return agent.search["ticks_simulated"] / (time.perf_counter() - started)


def main() -> None:
    parser = parser_for_mazes(__doc__)
    add_peer_option(parser)
    options = parser.parse_args()
    print(f"random playouts: {our_rate(competition('random', options.mazes)) / 1e6:.1f} million")
    if options.peer:
        # The first half of the games lets the JVM compile.
        games = peer_games(options.peer, "RandomNonRevPacMan", "RandomGhosts", GAMES)[GAMES // 2 :]
        _, ticks, nanoseconds = np.sum(games, axis=0)
        print(f"the framework:   {ticks / nanoseconds * 1e3:.1f} million")
    print(
        f"in the search:   {search_rate(competition('legacy2', options.mazes)) / 1e6:.1f} million"
    )


if __name__ == "__main__":
    main()
