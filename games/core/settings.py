"""Reads a game's settings into its own typed record."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from games.core.errors import InvalidSettings, in_one_line

Settings = TypeVar("Settings", bound=msgspec.Struct)


def read_settings(given: Mapping[str, Any], shape: type[Settings]) -> Settings:
    try:
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        raise InvalidSettings(f"bad settings: {in_one_line(error)}") from None
    except UnicodeEncodeError:
        raise InvalidSettings("bad settings: a name or value is not Unicode text") from None
