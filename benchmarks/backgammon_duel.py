"""Any two players for money, in pairs of games on equal dice.

    python -m benchmarks.backgammon_duel master gnubg:1 --cubeless

A player is an agent's name, `gnubg:PLIES`, `bgsage:PLIES` or `WEIGHTS.npz:PLIES`. The adjusted
figure takes out each roll's luck. Luck averages zero over the dice whoever estimates it, so the
adjustment narrows the interval and favours nobody. With `--keep`, a run goes on from the last.
"""

import argparse
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.levels import Level
from agents.backgammon.lookahead import Search
from agents.core import Agent, make_agent
from agents.core.arena import play
from agents.core.estimates import Estimate, estimate
from benchmarks.bgsage_driver import Bgsage
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import BACKGAMMON, Phase, State
from games.core import InputError, Seed

Entrant = Callable[[int], Agent]
"""Gives the player for a pair of games, from that pair's number."""


class Terms(msgspec.Struct, frozen=True):
    """The first line of a kept duel. Each further line is a Pair."""

    players: tuple[str, str]
    cube: bool = True
    seed: str = "games"
    luck_plies: int = 1
    version: Literal[1] = 1


class Pair(msgspec.Struct, frozen=True):
    """Two games' actions, with the first player in seat 0 and then 1, and its points a game."""

    games: list[list[str]]
    plain: float
    adjusted: float


class Lead(NamedTuple):
    """The first player's points a game. Each pair of games is one sample."""

    adjusted: Estimate
    plain: Estimate

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Lead":
        return cls(*map(estimate, zip(*((p.adjusted, p.plain) for p in pairs), strict=True)))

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
    elif source == "bgsage":
        player = Bgsage(int(plies))
    else:
        player = BackgammonAgent(Level(int(plies)), weights=Path(source))
    return lambda _number: player


def duel(
    entrants: Sequence[Entrant], pairs: int, *, cube: bool, seed: str = "games", luck_plies: int = 1
) -> Lead:
    return Lead.of([play_pair(entrants, n, cube, seed, luck_plies) for n in range(pairs)])


def play_pair(
    entrants: Sequence[Entrant], number: int, cube: bool, seed: str, luck_plies: int
) -> Pair:
    players, dice = [each(number) for each in entrants], Seed.from_text(seed).child(number)
    start, search = BACKGAMMON.start({"cube": cube}), Search()
    luck_of = functools.cache(lambda state: search.luck(state, luck_plies))
    games, leads, lucks = [], [], []
    for seats in (players, players[::-1]):
        entries, states = zip(*play(BACKGAMMON, start, seats, dice), strict=True)
        # The opening roll is left in, as each player gets it once in a pair.
        rolled = [now for before, now in itertools.pairwise(states) if before.phase is Phase.DICE]
        games.append([entry.action for entry in entries])
        leads.append(states[-1].score[0] - states[-1].score[1])
        lucks.append(sum((-1) ** state.turn * state.cube * luck_of(state) for state in rolled))
    plain = (leads[0] - leads[1]) / 2
    return Pair(games, plain, plain - (lucks[0] - lucks[1]) / 2)


def read_duel(path: Path) -> tuple[Terms, list[Pair]]:
    first, _, others = path.read_bytes().partition(b"\n")
    try:
        return msgspec.json.decode(first, type=Terms), msgspec.json.Decoder(Pair).decode_lines(
            others
        )
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is not a kept duel: {error}") from error


def decisions(terms: Terms, pair: Pair, player: int) -> Iterator[tuple[State, str]]:
    """What the first or second player did in these games, and where."""
    for game, actions in enumerate(pair.games):
        state = BACKGAMMON.start({"cube": terms.cube})
        for action in actions:
            if BACKGAMMON.actor(state) == player ^ game:
                yield state, action
            state = BACKGAMMON.apply(state, action)


def run(terms: Terms, count: int, kept: Path | None = None) -> Lead:
    """Play the pairs that `kept` does not hold yet, and add them to it."""

    def keep(line: Terms | Pair) -> None:
        if kept:
            with kept.open("ab") as file:
                file.write(msgspec.json.encode(line) + b"\n")

    with ExitStack() as running:
        entrants = [entrant(name, running) for name in terms.players]
        if kept and not kept.exists():
            keep(terms)
        kept_terms, pairs = read_duel(kept) if kept else (terms, [])
        if kept_terms != terms:
            raise InputError(f"{kept} holds another duel: {kept_terms}")
        for number in range(len(pairs), count):
            pairs.append(play_pair(entrants, number, terms.cube, terms.seed, terms.luck_plies))
            keep(pairs[-1])
    return Lead.of(pairs[:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2, metavar="PLAYER")
    parser.add_argument("--pairs", type=int, default=250, help="of games on one seed")
    parser.add_argument("--cubeless", action="store_true")
    parser.add_argument("--seed", default="games")
    parser.add_argument("--luck-plies", type=int, choices=(1, 2, 3), default=2)
    parser.add_argument("--keep", type=Path, metavar="FILE", help="for the games and their results")
    options = parser.parse_args()
    if not 1 <= options.pairs <= 1_000_000:
        parser.error("--pairs must be from 1 to 1,000,000")
    terms = Terms(tuple(options.players), not options.cubeless, options.seed, options.luck_plies)
    try:
        lead = run(terms, options.pairs, options.keep)
    except InputError as error:
        parser.error(str(error))
    print(f"{' against '.join(options.players)}: {lead}")


if __name__ == "__main__":
    main()
