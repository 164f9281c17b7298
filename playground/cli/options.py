"""The options that several commands have."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError
from games.core.errors import quoted

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for programs.")]
BatchOption = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Answer one JSON object per line; - is standard input."),
]
WeightsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Use these weights, not the shipped ones.")
]
SpawnOption = Annotated[
    str, typer.Option("-g", "--spawn", metavar="RULE", help="New tiles and their weights.")
]
CLASSIC_RULE = "[(2,9),(4,1)]"


def read_changes(changes: Iterable[str]) -> dict[str, str]:
    """Of `--set NAME=VALUE`. A name may be written as options are, with hyphens."""
    wanted = {}
    for change in changes:
        name, equals, value = map(str.strip, change.partition("="))
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {quoted(change)}")
        wanted[name.lower().replace("-", "_")] = value
    return wanted
