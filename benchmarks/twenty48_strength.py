"""Mean score, tiles reached and moves a second of 2048 agents, on the same seeds.

    python -m benchmarks.twenty48_strength default --ms 2 --games 60

Moves a second count whole games in processor time: the search, the rules and the spawns. On the
original board, `default` plays inside a kernel at 1-ply or with --ms; --contest has it play over
the contest protocol instead.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from agents.core import Agent, Budget, make_agent
from agents.core.arena import play_out
from agents.core.estimates import estimate, wilson_interval
from agents.twenty48.autoplay import play_games
from agents.twenty48.expectimax import MAX_PLIES
from agents.twenty48.network import load_network
from agents.twenty48.outlook import STRENGTH, Strength, measured_strengths
from agents.twenty48.player import Player, next_draws
from games.core import Json, Seed, resolve_chance
from games.twenty48 import TWENTY48, parse_spawn_rule
from games.twenty48.state import CLASSIC_SPAWN

TILES = {3: (256, 512, 1024), 4: (2048, 8192, 16384, 32768, 65536)}
SEED = "strength"
MOST_MOVES = 70_000  # A 4x4 board is full by then.
MAX_SECONDS = 24 * 3600

Result = tuple[int, int, int]
"""A game's score, largest tile and moves."""


def play(agent: Agent, settings: Json, seed: Seed, budget: Budget) -> Result:
    state, _ = resolve_chance(TWENTY48, TWENTY48.start(settings), seed)
    if isinstance(agent, Player) and agent.play(state, budget, np.zeros(0, np.uint64)) is not None:
        run = agent.play(state, budget, next_draws(state, seed, MOST_MOVES))
        assert run is not None
        return int(run.points.sum()), 1 << int(run.boards[-1].max()), len(run.points)
    end = play_out(TWENTY48, settings, [agent], seed, budget)
    return end.score, max(end.cells), end.moves


def results(name: str, options: argparse.Namespace, games: int) -> Iterator[Result]:
    settings = {"size": options.size, "spawn": parse_spawn_rule(options.spawn)}
    if name == "default" and options.ply == 1 and list(settings.values()) == [4, CLASSIC_SPAWN]:
        found = play_games(load_network(options.weights), games, seed=1)
        columns = found.scores, 1 << found.largest, found.moves
        yield from zip(*(column.tolist() for column in columns), strict=True)
        return
    agent = make_agent("2048", name, weights=options.weights)
    budget = Budget(options.ply) if options.ms is None else Budget(MAX_PLIES, options.ms / 1000)
    if isinstance(agent, Player):  # A game in one kernel cannot time its search on the way.
        start, _ = resolve_chance(TWENTY48, TWENTY48.start(settings), Seed.from_text("pace"))
        for _ in range(100):
            agent.play(start, Budget(), np.random.default_rng(1).bit_generator.random_raw(500))
    for seed in map(Seed.from_text(SEED).child, range(games)):
        yield play(agent, settings, seed, budget)


def measure(name: str, options: argparse.Namespace) -> Json:
    started, played = time.process_time(), []
    for result in results(name, options, options.games):
        played.append(result)
        if options.verbose:
            print(*result, file=sys.stderr, flush=True)
    scores, tiles, moves = zip(*played, strict=True)
    print(f"{name}: {sum(moves) / (time.process_time() - started):,.0f} moves a second")
    return summary(scores, tiles, options)


def summary(scores: Sequence[int], tiles: Sequence[int], options: argparse.Namespace) -> Json:
    score = estimate(scores)
    reached = {goal: np.mean(np.array(tiles) >= goal) for goal in TILES.get(options.size, TILES[4])}
    return {"mean": score.mean, "margin": score.margin, "reached": reached}


def measure_in_the_contest(name: str, options: argparse.Namespace) -> Json:
    command = [sys.executable, "-m", "playground", "2048"]
    bot = [*command, "bot", "--agent", name]
    for option in ("ply", "ms", "weights"):
        if value := getattr(options, option):
            bot += f"--{option}", str(value)
    command += "contest", "--json", "--seed", SEED, "--rounds", str(MOST_MOVES)
    command += "--games", str(options.games), "-s", str(options.size), "-g", options.spawn
    found = json.loads(subprocess.check_output([*command, shlex.join(bot)], timeout=MAX_SECONDS))
    print(f"{name}: {found['mean_ms']:.2f} ms an answer, {found['invalid']} invalid")
    scores, tiles = ([game[key] for game in found["games"]] for key in ("points", "best"))
    return summary(scores, tiles, options)


def record(row: Strength) -> None:
    others = [each for each in measured_strengths() if (each.ms, each.plies) != (row.ms, row.plies)]
    rows = sorted([*others, row], key=lambda each: (each.ms or 0, each.plies or 0))
    STRENGTH.write_bytes(msgspec.json.format(msgspec.json.encode(rows)) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="+")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--ply", type=int)
    limit.add_argument("--ms", type=float)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--size", type=int, default=4)
    parser.add_argument("--spawn", default="2:9 4:1")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--contest", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="print each game as it ends")
    parser.add_argument("--record", action="store_true", help="for the page that shows the bot")
    options = parser.parse_args()
    is_usual = options.agents == ["default"] and options.size == 4 and not options.weights
    if options.record and not (is_usual and (options.ply or options.ms)):
        parser.error("--record is for default as it is shipped, on 4x4, with --ply or --ms")
    for name in options.agents:
        found = (measure_in_the_contest if options.contest else measure)(name, options)
        mean, margin, games = round(found["mean"]), round(found["margin"] or 0), options.games
        print(f"  {mean:,} ± {margin:,} points over {games} games")
        reached = {tile: round(float(share), 4) for tile, share in found["reached"].items()}
        for tile, share in reached.items():
            low, high = wilson_interval(share, games)
            print(f"  {tile:5} in {share:4.0%} ({low:.0%} to {high:.0%})", flush=True)
    if options.record:
        limits = {"ms": options.ms, "plies": options.ply}
        record(Strength(**limits, games=games, mean=mean, margin=margin, reached=reached))


if __name__ == "__main__":
    main()
