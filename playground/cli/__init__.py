"""The `playground` command. Groups import their heavy modules only when they run."""

import atexit
import gc
import sys

import typer

from games.core import InputError
from playground.cli import (
    arena,
    backgammon,
    bench,
    bots,
    class_list,
    exercise,
    lesson,
    ops,
    pacman,
    play,
    serve,
    train,
    twenty48,
    verify,
)
from playground.cli.errors import Interrupts, in_plain_words
from playground.cli.streams import guard_streams
from playground.contest.bot_process import BotError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serve.serve)
app.add_typer(backgammon.app, name="backgammon")
app.add_typer(twenty48.app, name="2048")
app.add_typer(pacman.app, name="pacman")
app.add_typer(exercise.app, name="exercise")
app.command()(bots.join)
app.command()(bots.pyodide)
app.add_typer(bench.app, name="bench")
app.command()(train.train)
app.command()(arena.arena)
app.command()(play.play)
app.command()(verify.verify)
app.command()(class_list.class_list)
app.command()(lesson.check_lesson)
app.command()(ops.worker)
app.command()(ops.move_database)
app.add_typer(ops.host_keys, name="host-keys")
app.add_typer(ops.legal, name="legal")
app.command()(ops.clean_up)


def main() -> None:
    # Python's last collections would walk through all of Numba's objects, only to exit.
    atexit.register(gc.freeze)
    interrupts = Interrupts()
    try:
        interrupts.watch()
        guard_streams()
        _run()
    except (Exception, KeyboardInterrupt) as error:
        if isinstance(error, typer.Abort) or interrupts.caused(error):
            sys.exit(130)
        if isinstance(error, InputError | BotError):
            _refuse(str(error))
        if isinstance(error, typer.TyperException):
            _refuse(in_plain_words(error))
        if isinstance(error, OSError) and error.strerror:  # Such as a full disk.
            _refuse(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
        raise


def _run() -> None:
    try:
        sys.exit(app(prog_name="playground", standalone_mode=False))
    finally:
        sys.stdout.flush()  # Now a failure can still decide the exit status.


def _refuse(message: str) -> None:
    print(f"playground: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(2)
