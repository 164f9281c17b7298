"""`playground bench`."""

import asyncio
import json
import sys
from typing import Annotated

import typer

from games.core import InputError, Json
from games.core.errors import quoted

app = typer.Typer(help="Put a server of its own, on loopback, under load.")

_AsJson = Annotated[bool, typer.Option("--json", help="Print for programs.")]
_Seconds = Annotated[float, typer.Option(min=1, max=60, help="How long each part is measured.")]


@app.command("class")
def lesson(
    students: Annotated[int, typer.Option(min=2, max=150, help="The size of the class.")] = 40,
    seconds: _Seconds = 12,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ACTIVITY", help="Such as free-pacman.")
    ] = None,
    as_json: _AsJson = False,
) -> None:
    """Time each action until its player sees it, in every activity, with the wall open."""
    from playground.bench.lesson import ACTIVITIES, GAMES, run_lesson
    from playground.bench.server import scratch_server

    for name in only or ():
        if name not in ACTIVITIES:
            raise InputError(f"the activities are {', '.join(ACTIVITIES)}, not {quoted(name)}")

    async def measure(url: str) -> list[Json]:
        parts = []
        async for part in run_lesson(url, only or list(ACTIVITIES), students, seconds):
            print(_line(part), file=sys.stderr if as_json else sys.stdout, flush=True)
            parts.append(part)
        return parts

    with scratch_server(GAMES) as server:
        parts = asyncio.run(measure(server.url))
    slowest = max((part["p95_ms"] for part in parts if part["actions"]), default=None)
    if as_json:
        print(json.dumps({"p95_ms": slowest, "students": students, "activities": parts}))


def _line(part: Json) -> str:
    line = "{activity:22} {actions:5} actions".format(**part)
    if part["actions"]:
        line += ", median {median_ms:5.1f} ms, 95% within {p95_ms:5.1f} ms".format(**part)
    if "slowest_hz" in part:
        line += "; at least {slowest_hz} Hz, 99% of frames within {p99_gap_ms} ms".format(**part)
    return line


@app.command()
def shootout(
    bots: Annotated[int, typer.Option(min=1, max=150, help="How many play the heat.")] = 40,
    seconds: _Seconds = 30,
    as_json: _AsJson = False,
) -> None:
    """Count how much of their ten moves a second bots get in a heat, with the wall open."""
    from playground.bench.lesson import GAMES
    from playground.bench.server import scratch_server
    from playground.bench.shootout import run_heat

    with scratch_server(GAMES) as server:
        heat = asyncio.run(run_heat(server.url, bots, seconds))
    line = "{bots} bots, {moves:,} moves: {pace_held:.1%} of the pace, the slowest {slowest:.1%}"
    print(json.dumps(heat) if as_json else line.format(**heat))
