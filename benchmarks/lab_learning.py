"""What the lab's default presets learn from nothing on one core.

    python -m benchmarks.lab_learning 2048
    python -m benchmarks.lab_learning td-gammon --out td-gammon.npz

Each trains as a run in the lab does, measuring at every report, and is cut off after its time:
one minute for 2048, two for TD-Gammon, three for KLENT. Then its weights play fresh games
without search. With `--processor-time`, only this process's share of a busy core counts.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from agents.core import Agent, Budget, make_agent
from agents.core.arena import duel, play_out
from agents.core.estimates import estimate, estimate_share, wilson_interval
from agents.core.weights import save_weights
from agents.lab import Experiment, Subject, get_subject
from agents.lab.experiment import Board
from games.core import Seed, get_game

SECONDS = {"2048": 60, "td-gammon": 120, "klent": 180}
TEST = Seed.from_text("lab benchmark")


def train(subject: Subject, seed: int, clock: Callable[[], float]) -> Experiment:
    throwaway = subject.start({})  # Compiling is not counted.
    throwaway.measure()
    next(iter(throwaway.learner))
    began, wall, processor = clock(), time.monotonic(), time.process_time()
    experiment, before = subject.start({}, seed), began
    for report in experiment.learner:
        metrics = report.metrics | experiment.measure()
        # Stop before the report that would go over the time.
        if (now := clock()) - began + 1.2 * (now - before) > SECONDS[subject.name]:
            break
        before = now
    print(
        f"{report.games:,} {report.unit}, {report.fraction:.0%} of the preset, in "
        f"{time.monotonic() - wall:.0f} s ({time.process_time() - processor:.0f} s of processor)"
    )
    print(", ".join(f"{name} {value:,.3f}" for name, value in metrics.items()), flush=True)
    return experiment


def try_2048(agent: Agent, games: int) -> None:
    game = get_game("2048")
    ends = [play_out(game, {}, [agent], TEST.child(number), Budget(1)) for number in range(games)]
    reached = estimate_share([100.0 * (max(state.cells) >= 2048) for state in ends], most=100)
    print(
        f"{games} games: {reached:.1f}% reach 2048, {estimate([e.score for e in ends]):,.0f} points"
    )


def try_backgammon(subject: Subject, agent: Agent, games: int) -> None:
    agents = agent, make_agent("backgammon", "td-gammon-0.0")
    outcomes = duel(get_game("backgammon"), subject.game_settings, agents, TEST, games)
    wins = [100.0 * (outcome.winner == 0) for outcome in outcomes]
    pairs = [(one + other) / 2 for one, other in zip(wins[::2], wins[1::2], strict=False)]
    print(f"{games} games against TD-Gammon 0.0: {estimate_share(pairs, most=100):.1f}% won")


def try_board(board: Board, agent: Agent, games: int) -> None:
    agents = agent, make_agent(board.game, "random")
    outcomes = duel(get_game(board.game), board.settings, agents, TEST, games)
    share = sum({0: 1, None: 0.5, 1: 0}[outcome.winner] for outcome in outcomes) / games
    low, high = wilson_interval(share, games)
    print(f"{games} games against random play: {share:.1%} ({low:.1%} to {high:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learner", choices=SECONDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=400, help="to test the weights on")
    parser.add_argument("--processor-time", action="store_true")
    parser.add_argument("--out", type=Path, help="keeps the weights")
    options = parser.parse_args()
    subject = get_subject(options.learner)
    clock = time.process_time if options.processor_time else time.monotonic
    with tempfile.TemporaryDirectory() as folder:
        path = options.out or Path(folder) / "weights.npz"
        save_weights(train(subject, options.seed, clock).learner.weights(), path)
        agent = subject.experiment_class().make_agent(path, 0)
    if subject.game == "2048":
        try_2048(agent, options.games)
    elif subject.name == "klent":
        try_board(subject.boards[subject.values({})["board"]], agent, options.games)
    else:
        try_backgammon(subject, agent, options.games)


if __name__ == "__main__":
    main()
