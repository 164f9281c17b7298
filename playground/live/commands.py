"""What the commands of games, shows and rooms have in common."""

from typing import Annotated, Any

import msgspec

from games.core.errors import quoted
from games.core.shapes import ShapeError, read_value
from playground.common.errors import Refusal

REMEMBERED_COMMANDS = 256

Pace = Annotated[float, msgspec.Meta(ge=0, le=10)]


def unknown_command(name: str) -> Refusal:
    return Refusal("malformed", "There is no command %s.", quoted(name))


def command_value(name: str, value: Any, shape: Any) -> Any:
    try:
        return read_value(value, shape, name)
    except ShapeError as error:
        raise Refusal("malformed", error.phrase) from None
