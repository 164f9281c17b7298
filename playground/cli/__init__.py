"""The `playground` command. Groups import their heavy modules only when they run."""

import atexit
import gc
import io
import os
import sys

import typer

from games.core import InputError
from playground.cli import (
    arena,
    backgammon,
    bench,
    class_list,
    join,
    ops,
    pacman,
    pyodide,
    serve,
    storage,
    train,
    twenty48,
    verify,
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serve.serve)
app.add_typer(backgammon.app, name="backgammon")
app.add_typer(twenty48.app, name="2048")
app.add_typer(pacman.app, name="pacman")
app.command()(join.join)
app.command()(pyodide.pyodide)
app.add_typer(bench.app, name="bench")
app.command()(train.train)
app.command()(arena.arena)
app.command()(verify.verify)
app.command()(class_list.class_list)
app.command()(storage.worker)
app.command()(storage.move_database)
app.add_typer(ops.host_keys, name="host-keys")
app.add_typer(ops.legal, name="legal")
app.command()(ops.clean_up)


def main() -> None:
    # Python's last collections would walk through all of Numba's objects, only to exit.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may not fit the output's encoding, as in a pipe on Windows.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(app(prog_name="playground", standalone_mode=False))
    except InputError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(error.format_message())
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _refuse(message: str) -> None:
    print(f"playground: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(2)
