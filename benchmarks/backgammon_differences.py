"""Rolls out the decisions of a kept duel where the first player would have acted otherwise.

    python -m benchmarks.backgammon_duel master gnubg:3 --keep duel.jsonl
    python -m benchmarks.backgammon_differences duel.jsonl

The figures are the equity that the first player's choice gains, by kind of decision. Our own
network plays the rollouts, so they lean its way wherever it misjudges a whole kind of position.
"""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from agents.backgammon.kernels.inputs import in_contact
from agents.backgammon.rollouts import MAX_TURNS, roll_out
from agents.core import Agent, Budget
from agents.core.estimates import estimate
from benchmarks.backgammon_duel import Pair, Terms, decisions, entrant, read_duel
from games.backgammon import BACKGAMMON, Phase, State
from games.core import InputError

Choices = tuple[State, str, str]
"""A state, and the first and the second player's action there."""


def choices(terms: Terms, pairs: list[Pair], first: Agent) -> Iterator[Choices]:
    """The second player's unforced decisions, unless the first would resign."""
    for pair in pairs:
        for state, theirs in decisions(terms, pair, player=1):
            if state.phase is not Phase.RESIGNED and len(BACKGAMMON.legal_actions(state)) > 1:
                ours = first.decide(state, Budget()).action
                if not ours.startswith("resign"):
                    yield state, ours, theirs


def gain(state: State, ours: str, theirs: str, **settings: int) -> float:
    if state.phase is Phase.MOVE:
        plays = [action.removeprefix("move ") for action in (ours, theirs)]
        first, second = roll_out(state, plays, **settings)
        return first.equity.mean - second.equity.mean
    rows = roll_out(state, **settings)
    if state.phase is Phase.DOUBLED:
        values = {"take": rows[0].equity.mean, "pass": -1}
    else:
        values = {"roll": -rows[0].behind.mean, "double": -rows[1].behind.mean}
    return values[ours] - values[theirs]


def _differ(state: State, ours: str, theirs: str) -> bool:
    """One play can be written in several ways."""
    first, second = (BACKGAMMON.apply(state, action) for action in (ours, theirs))
    return (first.phase, first.sides) != (second.phase, second.sides)


def _kind(state: State) -> str:
    if state.phase is not Phase.MOVE:
        return "cube"
    return "plays in contact" if in_contact(state.position.board()) else "plays in races"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("duel", type=Path)
    parser.add_argument("--decisions", type=int, default=5000, help="to compare")
    parser.add_argument("--trials", type=int, default=36)
    parser.add_argument("--turns", type=int, default=MAX_TURNS, help="after which a trial ends")
    options = parser.parse_args()
    gains, compared = defaultdict(list), 0
    try:
        terms, pairs = read_duel(options.duel)
        with ExitStack() as running:
            found = choices(terms, pairs, entrant(terms.players[0], running)(0))
            for compared, each in enumerate(itertools.islice(found, options.decisions), start=1):
                if _differ(*each):
                    value = gain(*each, trials=options.trials, turns=options.turns, seed=compared)
                    gains[_kind(each[0])].append(value)
                    gains["all"].append(value)
    except (InputError, OSError) as error:
        parser.error(str(error))
    print(f"{' against '.join(terms.players)}, of {compared} decisions:")
    for kind, values in sorted(gains.items()):
        print(f"{kind:17} {len(values):5} differ, and gain {estimate(values):+.4f}")


if __name__ == "__main__":
    main()
