"""Any two players for money, in pairs of games on equal dice.

    python -m benchmarks.backgammon_duel master gnubg:1 --cubeless

A player is an agent's name, `gnubg:PLIES`, or `WEIGHTS.npz:PLIES`. The adjusted figure takes out
each roll's luck. Luck averages zero over the dice whoever estimates it, so the adjustment narrows
the interval and favours nobody.
"""

import argparse
import itertools
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.levels import Level
from agents.backgammon.lookahead import Search
from agents.core import Agent, make_agent
from agents.core.estimates import Estimate, estimate
from benchmarks.backgammon_common import states
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import Phase
from games.core import InputError, Seed

Entrant = Callable[[int], Agent]
"""Gives the player for a pair of games, from that pair's number."""


class Lead(NamedTuple):
    """The first player's points a game. Each pair of games is one sample."""

    adjusted: Estimate
    plain: Estimate

    def __str__(self) -> str:
        return (
            f"{self.adjusted:+.3f} points a game ({self.plain:+.2f} with luck) "
            f"over {2 * self.plain.count} games"
        )


def entrant(name: str, running: ExitStack, weights: Path | None = None) -> Entrant:
    source, colon, plies = name.rpartition(":")
    if not colon:
        return lambda number: make_agent("backgammon", name, seed=number, weights=weights)
    if plies not in ("1", "2", "3", "4"):
        raise InputError(f"{name} must end in a depth from 1 to 4")
    if source == "gnubg":
        player = running.enter_context(running_gnubg(int(plies)))
    else:
        player = BackgammonAgent(Level(int(plies)), weights=Path(source))
    return lambda _number: player


def duel(
    entrants: Sequence[Entrant], pairs: int, *, cube: bool, seed: str = "games", luck_plies: int = 1
) -> Lead:
    search, plain, adjusted = Search(), [], []

    def lead_and_luck(players: Sequence[Agent], dice: Seed) -> tuple[int, float]:
        """Both for seat 0. The opening roll is left in, as each seat gets it once in a pair."""
        luck = 0.0
        for before, state in itertools.pairwise(states({"cube": cube}, players, dice)):
            if before.phase is Phase.DICE:
                gain = search.luck(state, luck_plies)
                luck += state.cube * (-gain if state.turn else gain)
        return state.score[0] - state.score[1], luck

    for number in range(pairs):
        players, dice = [each(number) for each in entrants], Seed.from_text(seed).child(number)
        lead, luck = lead_and_luck(players, dice)
        their_lead, their_luck = lead_and_luck(players[::-1], dice)
        plain.append((lead - their_lead) / 2)
        adjusted.append(plain[-1] - (luck - their_luck) / 2)
    return Lead(estimate(adjusted), estimate(plain))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2, metavar="PLAYER")
    parser.add_argument("--pairs", type=int, default=250, help="of games on one seed")
    parser.add_argument("--cubeless", action="store_true")
    parser.add_argument("--seed", default="games")
    parser.add_argument("--luck-plies", type=int, choices=(1, 2), default=2)
    options = parser.parse_args()
    if not 1 <= options.pairs <= 1_000_000:
        parser.error("--pairs must be from 1 to 1,000,000")
    settings = {"seed": options.seed, "luck_plies": options.luck_plies}
    try:
        with ExitStack() as running:
            entrants = [entrant(name, running) for name in options.players]
            lead = duel(entrants, options.pairs, cube=not options.cubeless, **settings)
    except InputError as error:
        parser.error(str(error))
    print(f"{' against '.join(options.players)}: {lead}")


if __name__ == "__main__":
    main()
