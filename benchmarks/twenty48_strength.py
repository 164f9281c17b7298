"""Mean score, tiles reached and moves a second of 2048 agents, on the same seeds.

    python -m benchmarks.twenty48_strength ntuple --ply 3 --games 50

Moves a second count whole games in processor time: the search, the rules and the spawns.
"""

import argparse
import dataclasses
import time
from pathlib import Path

from agents.core import Budget, make_agent
from agents.core.arena import play_out
from agents.core.estimates import estimate, wilson_interval
from agents.core.weights import load_weights, save_weights
from games.core import Json, Seed
from games.twenty48 import TWENTY48, parse_spawn_rule

TILES = (2048, 8192, 16384, 32768)


def measure(name: str, options: argparse.Namespace) -> Json:
    agent, budget = make_agent("2048", name, weights=options.weights), Budget(options.ply)
    settings = {"size": options.size, "spawn": parse_spawn_rule(options.spawn)}
    play_out(TWENTY48, {}, [agent], Seed.from_text("compile"), Budget(min(options.ply or 2, 2)))
    seeds = map(Seed.from_text("strength").child, range(options.games))
    started = time.process_time()
    ends = [play_out(TWENTY48, settings, [agent], seed, budget) for seed in seeds]
    speed = sum(end.moves for end in ends) / (time.process_time() - started)
    score = estimate([end.score for end in ends])
    print(f"{name}: {score:,.0f} points over {len(ends)} games, {speed:,.0f} moves a second")
    reached = {tile: sum(max(end.cells) >= tile for end in ends) / len(ends) for tile in TILES}
    for tile, share in reached.items():
        low, high = wilson_interval(share, len(ends))
        print(f"  {tile:5} in {share:4.0%} ({low:.0%} to {high:.0%})", flush=True)
    return {
        "mean_score": round(score.mean),
        "margin": round(score.margin or 0),
        "games": len(ends),
        **{f"reached_{tile}": share for tile, share in reached.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--ply", type=int)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--size", type=int, default=4)
    parser.add_argument("--spawn", default="2:9 4:1")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--record", action="store_true", help="write into the weights' header")
    options = parser.parse_args()
    if options.record and not (options.weights and options.ply and options.agents == ["ntuple"]):
        parser.error("--record is for ntuple, with --weights and --ply")
    for name in options.agents:
        result = measure(name, options)
    if options.record:
        weights = load_weights(options.weights)
        strength = weights.strength | {f"{options.ply}_ply": result}
        save_weights(dataclasses.replace(weights, strength=strength), options.weights)


if __name__ == "__main__":
    main()
