"""Reads a game's settings into its own typed record."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from games.core.errors import InvalidSettings
from games.core.shapes import ShapeError, read_value

Settings = TypeVar("Settings", bound=msgspec.Struct)


def read_settings(given: Mapping[str, Any], shape: type[Settings]) -> Settings:
    try:
        settings: Settings = read_value(given, shape)
    except ShapeError as error:
        raise InvalidSettings("bad settings: %(error)s", error=error) from None
    return settings
