"""The options that choose an agent and how hard it thinks."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from games.core import InputError

if TYPE_CHECKING:
    from agents.core import Agent, Budget

_MAX_MILLISECONDS = 60_000

AgentOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="default, ntuple, expectimax, monte-carlo, corner, greedy or random."
    ),
]
PlyOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="Search this deep. Without it, the depth suits the board."),
]
MillisecondsOption = Annotated[
    float | None, typer.Option(metavar="N", help="Search as deep as N milliseconds allow.")
]
SpawnOption = Annotated[
    str, typer.Option("-g", "--spawn", metavar="RULE", help="New tiles and their weights.")
]
CLASSIC_RULE = "[(2,9),(4,1)]"


def prepare_agent(
    name: str, weights: Path | None, ply: int | None, ms: float | None
) -> tuple["Agent", "Budget"]:
    from agents.core import Budget, make_agent
    from agents.twenty48.search import MAX_PLIES

    if ply is not None and not 1 <= ply <= MAX_PLIES:
        raise InputError(f"--ply must be 1 to {MAX_PLIES}")
    if ms is not None and not 0 < ms <= _MAX_MILLISECONDS:
        raise InputError(f"--ms must be above 0 and at most {_MAX_MILLISECONDS}")
    if weights is not None and name not in ("default", "ntuple"):
        raise InputError("--weights is for the agents default and ntuple")
    budget = Budget(ply) if ms is None else Budget(ply or MAX_PLIES, ms / 1000)
    return make_agent("2048", name, weights=weights), budget
