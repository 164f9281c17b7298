"""Processor time per play beside GNU Backgammon at the same depth, and the speed of training.

    python -m benchmarks.backgammon_speed

Both choose cubeful plays with their usual pruning, by turns, in positions from money games.
Our time covers the whole decision with its eight candidates; the peer's only its search.
With `--bgsage`, Open Sage is timed too.
"""

import argparse
import itertools
import time

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.levels import Level
from agents.core import Agent, Budget, make_agent, make_learner
from benchmarks.backgammon_common import self_play
from benchmarks.bgsage_driver import Bgsage
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import BACKGAMMON, Phase, State

TRAINING_SECONDS = 20


def time_plays(name: str, peer: Agent, positions: list[State], plies: int) -> None:
    agent, budget = BackgammonAgent(Level(plies)), Budget(plies)
    agent.decide(positions[0], budget)
    ours = theirs = evaluated = 0.0
    for state in positions:
        started = time.thread_time()
        evaluated += agent.decide(state, budget).positions
        ours += time.thread_time() - started
        theirs += peer.decide(state, budget).seconds
    count = len(positions)
    print(
        f"{plies}-ply: {1000 * ours / count:.2f} ms a play, {name} {1000 * theirs / count:.2f} ms: "
        f"{ours / theirs:.2f}x ({count} plays, {evaluated / count:,.0f} evaluations each)"
    )


def time_training() -> None:
    """Leaves out the first seconds, whose games are far longer than a trained network's."""
    reports = iter(make_learner("backgammon"))
    first = next(report for report in reports if report.seconds >= TRAINING_SECONDS / 2)
    started = time.process_time()
    last = next(report for report in reports if report.seconds >= first.seconds + TRAINING_SECONDS)
    rate = (last.games - first.games) / (time.process_time() - started)
    print(f"training: {rate:.0f} games a second of {last.metrics['turns_per_game']:.0f} turns")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=2000, help="a tenth as many at 3 plies")
    parser.add_argument("--no-training", action="store_true")
    parser.add_argument("--bgsage", action="store_true")
    options = parser.parse_args()
    played = self_play({}, make_agent("backgammon", "advanced"), "speed")
    unforced = (s for s in played if s.phase is Phase.MOVE and len(BACKGAMMON.legal_actions(s)) > 1)
    positions = list(itertools.islice(unforced, options.plays))
    for plies, stride in ((1, 1), (2, 1), (3, 10)):
        # A new process each time, so that no depth finds the last one's evaluations cached.
        with running_gnubg() as gnubg:
            time_plays("gnubg", gnubg, positions[::stride], plies)
        if options.bgsage:
            time_plays("bgsage", Bgsage(plies), positions[::stride], plies)
    if not options.no_training:
        time_training()


if __name__ == "__main__":
    main()
