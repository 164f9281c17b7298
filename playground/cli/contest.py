"""`playground 2048 contest` and `playground 2048 starter`"""

import contextlib
import enum
import importlib.resources
import secrets
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from games.core import InputError, Seed
from games.twenty48 import MAX_SIZE, MIN_SIZE, parse_spawn_rule
from playground.cli.batch import print_json
from playground.cli.options import CLASSIC_RULE, JsonOption, SpawnOption

if TYPE_CHECKING:
    from playground.contest.client import Observer

_WATCHED_PACE = 0.05
_MAX_SECONDS = 3600


class Language(enum.StrEnum):
    PYTHON = "python"
    JAVASCRIPT = "javascript"


def contest(
    context: typer.Context,
    bot: Annotated[
        str | None,
        typer.Argument(
            help='The command that starts the bot, as in "python bot.py". Without it, you play.'
        ),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("-v", "--verbose", help="Print the rule, each line and each answer.")
    ] = False,
    size: Annotated[
        int, typer.Option("-s", "--size", min=MIN_SIZE, max=MAX_SIZE, help="The board's side.")
    ] = 4,
    seed: Annotated[
        str | None, typer.Option(help="A number, such as 0xDEADBEEF, or a phrase.")
    ] = None,
    spawn: SpawnOption = CLASSIC_RULE,
    rounds: Annotated[
        int, typer.Option("-r", "--rounds", min=0, help="The round limit; 0 for none.")
    ] = 1000,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=100_000, help="Play this many games and print statistics."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(help="Seconds for an answer; the first may take twice as long.")
    ] = 10,
    watch: Annotated[bool, typer.Option("--watch", help="Show the game in the browser.")] = False,
    pace: Annotated[
        float | None, typer.Option(help="The least seconds a round takes (0.05 with --watch).")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Referee a bot, or play yourself, by the rules of the 2048 contest."""
    from playground.contest import client, keyboard, printout
    from playground.contest.bot_process import exit_cleanly_on_signals

    if context.args:
        raise InputError('put the whole command of the bot in quotes, as in "python bot.py"')
    if pace is None:
        pace = _WATCHED_PACE if watch and bot else 0
    if not (0 < timeout <= _MAX_SECONDS and 0 <= pace <= _MAX_SECONDS):
        raise InputError(f"--timeout (above 0) and --pace are 0 to {_MAX_SECONDS} seconds")
    if json and (verbose or bot is None):
        raise InputError("--json needs a bot, and does not go with --verbose")
    series = client.Series(
        settings={"size": size, "spawn": parse_spawn_rule(spawn)},
        seed=secrets.randbits(32) if seed is None else int.from_bytes(Seed.from_text(seed).secret),
        rounds=rounds,
        games=games or 1,
        bot=bot,
        timeout=timeout,
        pace=pace,
        show_boards=verbose or bot is None or not (games or json or watch),
        verbose=verbose,
    )
    if bot is None:
        print(keyboard.HELP, file=sys.stderr)
    exit_cleanly_on_signals()
    results = []
    with _view(watch) as observer:
        for result in client.play_series(series, observer):
            results.append(result)
            if not json:
                print(printout.result_line(len(results), result), flush=True)
        if json:
            print_json(printout.summarize(results))
        elif games:
            print(f"\n{printout.summary_text(printout.summarize(results))}", flush=True)


def starter(language: Language) -> None:
    """Print a small contest bot to build on."""
    name = "bot.py" if language is Language.PYTHON else "bot.js"
    source = importlib.resources.files("playground.contest") / "starters" / name
    print(source.read_text(encoding="utf-8"), end="")


def _view(watch: bool) -> "contextlib.AbstractContextManager[Observer | None]":
    if not watch:
        return contextlib.nullcontext()
    from playground.play.twenty48 import contest_view

    return contest_view.watch()
