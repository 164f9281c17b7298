"""Finds a learner's recipe by the name of its preset, and writes it as weight files hold it."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from games.core import InputError, Json
from games.core.errors import quoted

Recipe = TypeVar("Recipe")
"""A dataclass or a msgspec struct with the field `minutes`."""


def from_preset(presets: Mapping[str, Recipe], preset: str, minutes: float | None) -> Recipe:
    if preset not in presets:
        raise InputError(
            "unknown preset %(preset)s; choose from %(presets)s",
            preset=quoted(preset),
            presets=", ".join(presets),
        )
    is_struct = isinstance(presets[preset], msgspec.Struct)
    replace: Any = msgspec.structs.replace if is_struct else dataclasses.replace
    recipe: Recipe = replace(presets[preset], minutes=minutes)
    return recipe


def recipe_json(recipe: object) -> Json:
    """As it reads back from a file: with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(recipe), type=Json)
