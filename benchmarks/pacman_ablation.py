"""What each part of the search is worth against Legacy2, by the variants of the paper.

    python -m benchmarks.pacman_ablation --mazes DIR

All variants play the same seeds, and a run repeats.
A difference is too small to tell if its interval includes 0.
"""

import functools
import math
from collections.abc import Callable

from agents.core import Agent, Budget, make_agent
from agents.core.arena import play_series
from agents.core.estimates import estimate
from agents.pacman.mcts import TreeSearch
from agents.pacman.parameters import Parameters
from benchmarks.pacman_common import competition, parser_for_mazes
from games.core import Seed
from games.pacman.game import PACMAN


def search_with(**changes: object) -> Callable[[int], Agent]:
    return functools.partial(TreeSearch, parameters=Parameters().changed(changes))


VARIANTS: dict[str, Callable[[int], Agent]] = {
    "full": search_with(),
    "fixed depth": search_with(distance_limit=False),
    "no long-term goals": search_with(long_term_goals=False),
    "no reuse": search_with(reuse=False),
    "no decay": search_with(decay=1),
    "depth-1 UCT": search_with(distance_limit=False, depth=1),
    "no haste": search_with(haste=0),
    "random playouts": search_with(ghost_rules=False, pacman_rules=False),
    "playout rules alone": lambda seed: make_agent("pacman", "playout", seed=seed),
}


def main() -> None:
    parser = parser_for_mazes(__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--simulations", type=int, default=120, help="a tick: about 1 ms")
    parser.add_argument("--ticks", type=int, default=6000)
    options = parser.parse_args()
    settings = competition("legacy2", options.mazes)
    budget = Budget(simulations=options.simulations)
    full = None
    for name, entrant in VARIANTS.items():
        seed = Seed.from_text("ablation")
        ends = play_series(PACMAN, settings, entrant, seed, options.games, budget, options.ticks)
        score = estimate([end.score for end in ends])
        full = full or score
        line = f"{name:20} {score:,.0f} over {score.count} games"
        if score is not full:
            margin = math.hypot(score.margin, full.margin)
            line += f", {score.mean - full.mean:+,.0f} ± {margin:,.0f} against the full search"
        print(line, flush=True)


if __name__ == "__main__":
    main()
