"""What to search, and how: the fields of the stepper's address, and of a lesson's step."""

from typing import Annotated, Literal

from django.http import QueryDict
from msgspec import Meta, Struct

from games.core import InputError
from games.core.shapes import read_value

MAX_MOVES = 400
MAX_DEPTH = 9
MAX_WIDTH = 9
MAX_SIMULATIONS = 200
MAX_LEAF = 999

_Text = Annotated[str, Meta(max_length=400)]
_Leaf = Annotated[float, Meta(ge=-MAX_LEAF, le=MAX_LEAF)]


class Options(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    algorithm: Literal["minimax", "alpha-beta", "expectimax", "uct"] = "minimax"

    example: Literal["tiny", "deeper"] = "tiny"
    leaves: Annotated[tuple[_Leaf, ...], Meta(max_length=16)] = ()
    percent: Annotated[int, Meta(ge=1, le=99)] = 90

    game: _Text = ""
    """Without one, the example is searched."""
    size: Annotated[int, Meta(ge=0, le=99)] = 0
    position: _Text = ""
    """Where the moves begin, in a game that can write a position down."""
    moves: Annotated[tuple[_Text, ...], Meta(max_length=MAX_MOVES)] = ()
    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)] | None = None
    """Usually 3, or 2 in a game with chance."""
    width: Annotated[int, Meta(ge=0, le=MAX_WIDTH)] = 0
    """How many of a position's moves are tried, those that look best first. 0 tries all."""

    simulations: Annotated[int, Meta(ge=1, le=MAX_SIMULATIONS)] | None = None
    phases: bool = False
    """Whether each phase of a simulation is a step of its own."""
    seed: Annotated[int, Meta(ge=0, le=999_999)] = 0

    def __post_init__(self) -> None:
        if self.algorithm == "uct" and not self.game and not set(self.leaves) <= {0, 1}:
            raise InputError("in UCT’s examples, each number is 1 for a win or 0 for a loss")


def options_in(query: QueryDict, game: str) -> Options:
    """Each move is a field `move` of its own, since it may hold any character."""
    given = {name: query[name] for name in query if name != "move"}
    leaves = query["leaves"].split(",") if query.get("leaves") else []  # type: ignore[union-attr]
    fields = given | {"game": game, "moves": query.getlist("move"), "leaves": leaves}
    options: Options = read_value(fields, Options, strict=False)
    return options
