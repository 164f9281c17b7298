"""The maze as a lesson's exhibit: its presets, and what a lesson or a link may change of them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from agents.tabular.grid_world import GridWorld
from games.core import Json
from games.core.shapes import read_value

MOST_POINTS = 100

_Points = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
_Share = Annotated[float, Meta(ge=0, le=1)]

_SMALL = ("..#..o", "....#.", "P#G...", "...#..")
_CLIFF = ("........", "........", "........", "PGGGGGGo")
_EMPTY = ("........o", *["........."] * 4, "P........")

PRESETS: dict[str, Json] = {
    "pill": {},
    "silly": {"step": 1},
    "scared": {"step": -20},
    "cliff": {"rows": _CLIFF, "ghost": -100, "learner": "both", "rate": 0.2, "exploration": 0.2},
    "empty": {"rows": _EMPTY, "pill": 20},
}


class _Preset(Struct):
    preset: Literal["pill", "silly", "scared", "cliff", "empty"] = "pill"


class _Options(_Preset, forbid_unknown_fields=True):
    edit: bool = False
    rows: tuple[str, ...] = _SMALL
    step: _Points = -1
    pill: _Points = 10
    ghost: _Points = -10
    learner: Literal["q-learning", "sarsa", "both"] = "q-learning"
    rate: _Share = 1
    exploration: _Share = 0.3
    discount: _Share = 1


NAMES = _Options.__struct_fields__


def check(options: Json) -> Json:
    """The preset's values, where `options` has no others. Raises InputError."""
    preset = PRESETS[read_value(options, _Preset, "exhibit").preset]
    checked = read_value(preset | options, _Options, "exhibit", strict=False)
    return asdict(checked) | {"rows": list(GridWorld(checked.rows).rows)}
