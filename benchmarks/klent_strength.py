"""The shipped KLENT agents: without search against random play, and with 0.1 s against UCT.

python -m benchmarks.klent_strength [GAME ...] [--size N] [--only random|uct]
"""

import argparse
import dataclasses
import statistics
from pathlib import Path
from typing import Any

from agents.core import Agent, Budget, Decision, make_agent
from agents.core.arena import duel
from agents.core.estimates import wilson_interval
from agents.core.registry import warm_up_steps
from agents.core.weights import load_weights, save_weights
from agents.klent.recipe import GRID_GAMES
from games.core import Json, Seed, get_game

_SHIPPED = Path(__file__).parents[1] / "agents/klent/weights"
_MATCHES = {"random": ("klent", 400), "uct": ("klent-search", 40)}


class _Watched:
    def __init__(self, agent: Agent) -> None:
        self._agent, self.efforts = agent, list[tuple[int, float]]()

    def decide(self, state: Any, budget: Budget) -> Decision:
        decision = self._agent.decide(state, budget)
        self.efforts.append((decision.positions, decision.seconds))
        return decision

    def __str__(self) -> str:
        positions, seconds = map(statistics.median, zip(*self.efforts, strict=True))
        return f"{positions:,.0f} positions in {1000 * seconds:.1f} ms"


def match(game: str, settings: Json, opponent: str, weights: Path | None) -> Json:
    name, games = _MATCHES[opponent]
    ours = _Watched(make_agent(game, name, seed=1, weights=weights))
    theirs = _Watched(make_agent(game, opponent, seed=2))
    outcomes = duel(get_game(game), settings, (ours, theirs), Seed.from_text("0"), games)
    winners = [outcome.winner for outcome in outcomes]
    wins, draws, losses = map(winners.count, (0, None, 1))
    share = (wins + draws / 2) / games
    low, high = wilson_interval(share, games)
    efforts = f"; the median move takes {ours}" + f", and UCT's {theirs}" * (opponent == "uct")
    print(
        f"{game}, {name} against {opponent}: +{wins} ={draws} -{losses}, "
        f"{share:.1%} ({low:.1%} to {high:.1%}){efforts}",
        flush=True,
    )
    return {f"{name} against {opponent}": {"wins": wins, "draws": draws, "losses": losses}}


def record(game: str, results: Json) -> None:
    path = _SHIPPED / f"{game}.npz"
    weights = load_weights(path)
    save_weights(dataclasses.replace(weights, strength=weights.strength | results), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GRID_GAMES)
    parser.add_argument("--size", type=int)
    parser.add_argument("--only", choices=_MATCHES)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--record", action="store_true", help="note it in the shipped weights")
    options = parser.parse_args()
    if options.record and (options.size or options.weights):
        parser.error("--record goes with neither --size nor --weights")
    settings = {"size": options.size} if options.size else {}
    for game in options.games:
        for step in warm_up_steps(game):
            step()
        for opponent in [options.only] if options.only else _MATCHES:
            results = match(game, settings, opponent, options.weights)
            if options.record:
                record(game, results)


if __name__ == "__main__":
    main()
