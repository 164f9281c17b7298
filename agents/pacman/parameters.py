"""What can be changed about the tree search. Pages import this, so it loads no kernels."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_type_hints

import msgspec
from msgspec import Meta

from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

MAX_PATH = 120
MAX_PLAYOUT = 200
MAX_DEPTH = 8

_Share = Annotated[float, Meta(ge=0, le=1)]


class Parameters(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All but `haste` are from Pepels, Winands and Lanctot; docs/agents.md explains them."""

    path_limit: Annotated[int, Meta(ge=1, le=MAX_PATH)] = 40
    playout_ticks: Annotated[int, Meta(ge=0, le=MAX_PLAYOUT)] = 60
    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)] = 5
    min_visits: Annotated[int, Meta(ge=1, le=100)] = 15
    exploration: Annotated[float, Meta(ge=0, le=5)] = 1.0
    survival_threshold: _Share = 0.6
    power_threshold: _Share = 0.5
    decay: _Share = 0.6
    ghost_randomness: _Share = 0.2
    reversal_factor: _Share = 0.8
    corridor_exponent: Annotated[float, Meta(ge=1, le=2)] = 1.1
    haste: _Share = 1.0

    distance_limit: bool = True
    three_rewards: bool = True
    max_backup: bool = True
    tactics: bool = True
    ghost_rules: bool = True
    pacman_rules: bool = True
    long_term_goals: bool = True
    reuse: bool = True

    def changed(self, changes: Mapping[str, Any]) -> "Parameters":
        """Values may be text, as a command line gives them. Raises InputError."""
        kinds = get_type_hints(Parameters, include_extras=True)
        checked = {}
        for name, value in changes.items():
            if name not in kinds:
                raise InputError(
                    "no parameter %(name)s; choose from %(known)s",
                    name=quoted(name),
                    known=", ".join(kinds),
                )
            try:
                checked[name] = msgspec.convert(value, kinds[name], strict=False)
            except msgspec.ValidationError:
                allowed = _allowed(kinds[name])
                raise InputError(
                    "%(name)s is %(allowed)s, not %(value)s",
                    name=name,
                    allowed=allowed,
                    value=quoted(str(value)),
                ) from None
        return msgspec.structs.replace(self, **checked)


def _allowed(kind: Any) -> str:
    if kind is bool:
        return Phrase("on or off")
    number, limits = get_args(kind)
    ends = {"least": limits.ge, "most": limits.le}
    if number is int:
        return Phrase("a whole number from %(least)s to %(most)s", **ends)
    return Phrase("a number from %(least)s to %(most)s", **ends)
