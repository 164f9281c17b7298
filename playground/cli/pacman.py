"""`playground pacman`"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from games.core import InputError, Seed, get_tick_game
from games.core.errors import quoted
from games.core.files import decode_text
from games.core.user_code import is_python_file
from games.pacman import TEAMS, MazeError, read_maze
from games.pacman.maze_files import MAX_MAZE_CHARACTERS
from games.pacman.settings import MAX_MAZES
from playground.cli.batch import print_json
from playground.cli.options import JsonOption, read_changes
from playground.cli.series import for_users_code, play_all, stopped_by

if TYPE_CHECKING:
    from agents.core import Agent

app = typer.Typer(help="Ms. Pac-Man from the command line.")

_SWITCHED = {"on": "true", "off": "false"}
_NOTES = re.compile(r"read_?me|licen[cs]e|notes|\.", re.IGNORECASE)


@app.command()
def match(
    agent: Annotated[
        str, typer.Option(help="mcts, starter, nearest-pill, random, playout, or FILE.py.")
    ] = "mcts",
    ghosts: Annotated[str, typer.Option(help=", ".join(TEAMS) + ".")] = "legacy2",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games.")] = 1,
    ms: Annotated[
        float | None, typer.Option(help="Search for at most this long each tick.")
    ] = None,
    simulations: Annotated[
        int | None,
        typer.Option(min=1, max=1_000_000, help="Search this much each tick, repeatably (500)."),
    ] = None,
    mazes: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of .txt mazes, or one maze.")
    ] = None,
    rules: Annotated[str, typer.Option(help="competition or arcade.")] = "competition",
    ticks: Annotated[int | None, typer.Option(min=1, help="Stop each game this early.")] = None,
    seed: Annotated[str, typer.Option(help="A number or phrase that fixes all chance.")] = "0",
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter of the search."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Let an agent play without a browser, and print its scores."""
    if ms is not None and not 0.01 <= ms <= 10_000:
        raise InputError(f"--ms goes from 0.01 to 10000, not {ms:g}")
    for name, given, known in (
        ("ghosts", ghosts, TEAMS),
        ("rules", rules, ("competition", "arcade")),
    ):
        if given.lower() not in known:
            raise InputError(f"--{name} is one of {', '.join(known)}, not {quoted(given)}")
    texts, series = _read_mazes(mazes) if mazes else [], Seed.from_text(seed)

    from agents.core import Budget
    from agents.core.arena import play_series
    from agents.core.estimates import estimate

    with for_users_code(series):
        entrant = _entrant(agent, changes or [])
    chosen = {"rules": rules.lower(), "ghosts": ghosts.lower(), "mazes": texts}
    game = get_tick_game("pacman")
    settings = game.settings(chosen)
    budget = Budget(seconds=ms and ms / 1000, simulations=simulations)
    played = play_series(game, settings, entrant, series, games, budget, ticks)
    summaries = ((end.score, end.tick, end.level + 1, end.lives) for end in played)
    with for_users_code(series):
        ends, failure = play_all(summaries, games, lambda end: f"scored {end[0]:,}")
    games = len(ends)
    scores, lengths, levels, lives = zip(*ends, strict=True)
    mean = estimate(scores)
    if json:
        facts = {"scores": scores, "ticks": lengths, "levels": levels, "lives": lives}
        print_json(facts | {"mean": mean.mean, "margin": mean.margin} | stopped_by(failure))
    elif games == 1:
        print(f"{agent} against {ghosts}: {scores[0]:,} points")
        print(f"Level {levels[0]} after {lengths[0]:,} ticks")
    else:
        print(f"{agent} against {ghosts}: {mean:,.0f} points over {games:,} games (95% interval)")
        print(f"Lowest {min(scores):,}, highest {max(scores):,}, best level {max(levels)}")
    if failure:
        raise failure


def _entrant(name: str, changes: list[str]) -> "Callable[[int], Agent]":
    from agents.core import make_agent
    from agents.pacman.mcts import TreeSearch
    from agents.pacman.parameters import Parameters

    if changes and name.lower() != "mcts":
        raise InputError("--set changes the search, which only the agent mcts has")
    if is_python_file(name):
        own = make_agent("pacman", name)
        return lambda _seed: own
    if (name := name.lower()) != "mcts":
        make_agent("pacman", name)
        return lambda seed: make_agent("pacman", name, seed=seed)
    wanted = {
        key: _SWITCHED.get(value.lower(), value.lower())
        for key, value in read_changes(changes).items()
    }
    parameters = Parameters().changed(wanted)
    return lambda seed: TreeSearch(seed, parameters)


def _read_mazes(place: Path) -> list[str]:
    try:
        files = [place]
        if place.is_dir():
            texts = (file for file in sorted(place.iterdir()) if file.suffix.lower() == ".txt")
            files = [file for file in texts if not _NOTES.match(file.name)]
        if not 0 < len(files) <= MAX_MAZES:
            raise InputError(f"{place} must hold 1 to {MAX_MAZES} .txt mazes, not {len(files)}")
        return [_read_maze_file(file) for file in files]
    except OSError as error:
        raise InputError(f"cannot read {error.filename or place}: {error.strerror}") from None


def _read_maze_file(file: Path) -> str:
    with file.open("rb") as stream:
        text = decode_text(stream.read(4 * MAX_MAZE_CHARACTERS + 4))
    try:
        read_maze(text)
    except MazeError as error:
        raise InputError(f"{file}, {error}") from None
    return text
