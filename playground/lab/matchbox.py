"""The matchbox machine as a lesson's exhibit, and the one machine that a class can share."""

import itertools
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from agents.tabular.matchbox import MACHINE, MOST_BEADS, RULES, Machine, graph_of
from games.core import InputError, Json
from games.core.shapes import read_value

KEPT_RESULTS = 1000
RESTART = "restart"

_Game = Annotated[list[int], Meta(min_length=2, max_length=10)]


class _Options(Struct, forbid_unknown_fields=True):
    game: Literal["hexapawn", "tic-tac-toe"] = "hexapawn"


def check(options: Json) -> Json:
    """Raises InputError."""
    return asdict(read_value(options, _Options, "exhibit"))


def describe(game: str) -> Json:
    """All that the page knows of a game. static/lab/matchbox/types.d.ts lists the fields."""
    rule = RULES[game]._asdict() | {"most_beads": MOST_BEADS, "kept_results": KEPT_RESULTS}
    return graph_of(game)._asdict() | {"rule": rule}


def start(options: Json) -> Json:
    """`results` has w, d or l for each of the machine's latest games."""
    return {"version": 1, "boxes": {}, "games": 0, "results": ""}


def act(state: Json, options: Json, value: Any, name: str | None) -> Json:
    """`value` has the positions of a finished game. Raises InputError."""
    if value == RESTART:
        if name is not None:
            raise InputError("Only the host can start the machine again.")
        return start(options)
    machine, game = Machine(options["game"], state["boxes"]), read_value(value, _Game, "game")
    _check_game(machine, game)
    machine.learn(game)
    results = (state["results"] + machine.result(game)[0])[-KEPT_RESULTS:]
    return state | {"boxes": machine.boxes, "games": state["games"] + 1, "results": results}


def _check_game(machine: Machine, game: list[int]) -> None:
    """The machine's moves may be any legal ones: a phone draws from the boxes as it saw them."""
    positions = machine.positions
    if game[0] or not all(b in positions[a].followers for a, b in itertools.pairwise(game)):
        raise InputError("That game has a move that is not legal.")
    actor = positions[game[-1]].actor
    has_resigned = actor == MACHINE and not any(machine.beads(game[-1], len(game) // 2 - 1))
    if actor is not None and not has_resigned:
        raise InputError("That game is not over.")
