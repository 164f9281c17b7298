"""What the client prints. The board and the status line are the contest's own."""

import statistics
from collections.abc import Sequence

from agents.core.estimates import estimate
from games.core import Json
from games.twenty48 import SpawnRule, format_spawn_rule, rows_of
from playground.contest.referee import Heat

_LONGEST_EXPANDED_RULE = 1000
_ENDINGS = {
    "stuck": "no move is left",
    "limit": "round limit reached",
    "quit": "given up",
    "stalled": "too many invalid answers in a row",
}


def board_and_status(heat: Heat) -> str:
    rows = ("\t".join(f"{tile:4d}" for tile in row) for row in rows_of(heat.state.cells))
    return "\n".join([*rows, "", status_line(heat)])


def status_line(heat: Heat) -> str:
    return (
        f"Round: {heat.round:7d}/{heat.limit:7d} Points: {heat.state.score:09d} "
        f"Best: {max(heat.state.cells):4d}    Seed: 0x{heat.seed:X}"
    )


def rule_line(rule: SpawnRule) -> str:
    if sum(weight for _, weight in rule) > _LONGEST_EXPANDED_RULE:
        return f"Rule: {format_spawn_rule(rule)}"
    return f"Rule: {[tile for tile, weight in rule for _ in range(weight)]}"


def result_line(number: int, result: Json) -> str:
    return (
        f"Game {number}: {result['points']} points, best tile {result['best']}, "
        f"{result['rounds']} rounds ({result['invalid']} invalid), "
        f"{_ENDINGS[result['ending']]}, seed {result['seed']}"
    )


def summarize(results: Sequence[Json]) -> Json:
    points = [result["points"] for result in results]
    bests = [result["best"] for result in results]
    timed = [max(1, result["rounds"] - 1) for result in results]
    mean = estimate(points)
    return {
        "games": list(results),
        "mean": mean.mean,
        "margin": mean.margin,
        "median": statistics.median(points),
        "lowest": min(points),
        "highest": max(points),
        "reached": {
            str(tile): sum(best >= tile for best in bests) / len(bests)
            for tile in sorted(set(bests))
        },
        "invalid": sum(result["invalid"] for result in results),
        "mean_ms": statistics.fmean([result["mean_ms"] for result in results], timed),
        "slowest_ms": max(result["slowest_ms"] for result in results),
    }


def summary_text(summary: Json) -> str:
    margin = "" if summary["margin"] is None else f" ± {summary['margin']:.0f} (95% interval)"
    reached = ", ".join(f"{tile} in {share:.0%}" for tile, share in summary["reached"].items())
    return (
        f"Games:   {len(summary['games'])}\n"
        f"Points:  mean {summary['mean']:.0f}{margin}, median {summary['median']:.0f}, "
        f"lowest {summary['lowest']}, highest {summary['highest']}\n"
        f"Reached: {reached}\n"
        f"Invalid: {summary['invalid']}\n"
        f"Answers: mean {summary['mean_ms']:.2f} ms, slowest {summary['slowest_ms']:.2f} ms"
    )
