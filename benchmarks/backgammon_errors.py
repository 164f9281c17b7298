"""Each level's error rate (PR), with GNU Backgammon at 3 plies as the judge.

    python -m benchmarks.backgammon_errors

PR is 500 times the mean equity lost per decision, without forced plays and obvious cube
decisions. All levels answer the same decisions, from 7-point matches that the peer's bare network
plays against itself. That network is rated too, though its own judge flatters it.
"""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from agents.backgammon.review.ratings import CLOSE_CUBE
from agents.core import Agent, Budget, make_agent
from agents.core.estimates import Estimate, estimate
from benchmarks.backgammon_common import parser_for_levels, record, self_play
from benchmarks.gnubg_driver import Gnubg, running_gnubg
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.ids import gnubg_id, read_id

JUDGE_PLIES = 3

Losses = dict[str, float]
Case = tuple[str, Losses, bool]
"""A state's ID, what each action loses, and whether the decision counts even if it is right."""


def play_losses(gnubg: Gnubg, state: State) -> Losses:
    """A play that the judge pruned loses at least as much as any that it searched."""
    ranked = gnubg.plays(state, JUDGE_PLIES)
    _, best, deepest = ranked[0]
    losses = {action: best - equity for action, equity, depth in ranked if depth == deepest}
    if len(losses) == len(ranked):
        return losses
    shallow, worst = gnubg.plays(state, 1), max(losses.values())
    return {action: max(shallow[0][1] - equity, worst) for action, equity, _ in shallow} | losses


def cube_losses(gnubg: Gnubg, state: State) -> tuple[Losses, bool]:
    no_double, double_take = gnubg.cube(state, JUDGE_PLIES)
    doubled = min(double_take, 1)
    if state.phase is Phase.DOUBLED:
        return {"take": double_take - doubled, "pass": 1 - doubled}, True
    best = max(no_double, doubled)
    return {"roll": best - no_double, "double": best - doubled}, no_double - doubled < CLOSE_CUBE


def judged_cases(gnubg: Gnubg) -> Iterator[Case]:
    for state in self_play({"length": 7}, gnubg, "errors"):
        if len(BACKGAMMON.legal_actions(state)) < 2:
            continue
        if state.phase is Phase.MOVE:
            yield gnubg_id(state), play_losses(gnubg, state), True
        else:
            yield gnubg_id(state), *cube_losses(gnubg, state)


def rating(player: Agent, cases: list[Case]) -> Estimate:
    lost = []
    for text, losses, counts in cases:
        action = player.decide(read_id(text), Budget()).action
        # The agent resigns only what is certainly lost.
        loss = 0 if action.startswith("resign") else losses[action]
        if counts or action == "double":
            lost.append(500 * loss)
    return estimate(lost)


def main() -> None:
    parser = parser_for_levels(__doc__)
    parser.add_argument("--decisions", type=int, default=6000, help="obvious ones included")
    parser.add_argument("--judged", type=Path, help="a file that keeps the judge's work for reuse")
    options = parser.parse_args()
    with running_gnubg() as gnubg:
        if options.judged and options.judged.exists():
            cases = json.loads(options.judged.read_text())
        else:
            cases = list(itertools.islice(judged_cases(gnubg), options.decisions))
            if options.judged:
                options.judged.write_text(json.dumps(cases))
        print(f"{'gnubg 1-ply':13} PR {rating(gnubg, cases):.2f}", flush=True)
    for level in options.levels:
        pr = rating(make_agent("backgammon", level, weights=options.weights), cases)
        print(f"{level:13} PR {pr:.2f} over {pr.count} decisions", flush=True)
        if options.record:
            record(options.weights, "pr_judged_by_gnubg", level, pr)


if __name__ == "__main__":
    main()
