"""The Elo between each level and the one below it, from random play upwards.

python -m benchmarks.klent_levels [GAME ...] [--games N] [--up-to LEVEL]
"""

import argparse
import itertools
import math
from pathlib import Path

from agents.core import make_agent
from agents.core.arena import duel
from agents.core.estimates import wilson_interval
from agents.klent.levels import LEVELS
from agents.klent.recipe import GRID_GAMES
from games.core import Seed, get_game


def elo(share: float) -> float:
    """The lead at which a player is expected to take this share of the points."""
    if 1e-9 < share < 1 - 1e-9:
        return 400 * math.log10(share / (1 - share))
    return math.copysign(math.inf, share - 0.5)


def gap(game: str, weaker: str, stronger: str, games: int, weights: Path | None) -> str:
    first, second = (
        make_agent(game, name, seed=seed, weights=weights)
        for seed, name in enumerate((stronger, weaker))
    )
    outcomes = duel(get_game(game), {}, (first, second), Seed.from_text("0"), games)
    share = sum(0.5 if each.winner is None else 1 - each.winner for each in outcomes) / games
    low, high = map(elo, wilson_interval(share, games))
    return f"{stronger} over {weaker}: {share:.0%}, Elo {elo(share):.0f} ({low:.0f} to {high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=GRID_GAMES)
    parser.add_argument("--games", type=int, default=200, help="for each two levels")
    parser.add_argument("--up-to", choices=LEVELS, default="advanced")
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    ladder = ["random", *LEVELS]
    for game in options.names:
        for weaker, stronger in itertools.pairwise(ladder[: ladder.index(options.up_to) + 1]):
            found = gap(game, weaker, stronger, options.games, options.weights)
            print(f"{game}, {found}", flush=True)


if __name__ == "__main__":
    main()
