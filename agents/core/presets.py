"""Finds a learner's recipe by the name of its preset."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from games.core import InputError
from games.core.errors import quoted

Recipe = TypeVar("Recipe", bound=msgspec.Struct)


def from_preset(presets: Mapping[str, Recipe], preset: str, minutes: float | None) -> Recipe:
    if preset not in presets:
        raise InputError(f"unknown preset {quoted(preset)}; choose from {', '.join(presets)}")
    return msgspec.structs.replace(presets[preset], minutes=minutes)
