"""The kit for backgammon.

A side is 26 counts, each in its owner's numbering: borne off, the points 1 to 24, the bar.
Checkers move from 24 towards 0, and my point p is their point 25 - p.
"""

import json
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

Side = tuple[int, ...]
State = SimpleNamespace

OFF, BAR = 0, 25
settings: dict[str, Any] = {}
"""Of the match that is being played."""


class Play(NamedTuple):
    """An action, and both sides after it."""

    action: str
    mine: Side
    theirs: Side


class Roll(NamedTuple):
    dice: tuple[int, int]
    chance: float


ROLLS = [
    Roll((high, low), (1 if high == low else 2) / 36)
    for high in range(1, 7)
    for low in range(1, high + 1)
]


def read(line: str) -> State:
    """The line's fields, and `plays`: each action with its result."""
    state = State(**json.loads(line))
    state.plays = [
        Play(state.actions[number], tuple(result["mine"]), tuple(result["theirs"]))
        for number, result in enumerate(state.results)
    ]
    return state


def pips(side: Sequence[int]) -> int:
    """How far this side's checkers still have to go."""
    return sum(place * count for place, count in enumerate(_side(side)))


def plays(mine: Sequence[int], theirs: Sequence[int], dice: Sequence[int]) -> list[Play]:
    """One legal play for each distinct result. Swap the sides for the opponent's plays."""
    start, (high, low) = Play("move", _side(mine), _side(theirs)), _dice(dice)
    orders = [[high] * 4] if high == low else [[high, low], [low, high]]
    ends = [_longest(start, order) for order in orders]
    most = max(used for used, _found in ends)
    kept = [found for used, found in ends if used == most and used]
    # If only one die can be played, it must be the higher.
    distinct = {play[1:]: play for found in kept[: 1 if most == 1 else 2] for play in found}
    return list(distinct.values())


def _side(side: Any) -> Side:
    if hasattr(side, "__len__") and len(side) == BAR + 1:
        return tuple(side)
    raise ValueError(f"a side is 26 counts, such as state.mine, not {side!r}")


def _dice(dice: Any) -> tuple[int, int]:
    """The higher one first. A double may be written four times."""
    faces = list(dice) if hasattr(dice, "__iter__") else []
    is_roll = len(faces) == 2 or (len(faces) == 4 and faces == faces[:1] * 4)
    if is_roll and all(face in range(1, 7) for face in faces):
        return max(faces), min(faces)
    raise ValueError(f"dice are two numbers from 1 to 6, such as [3, 1], not {dice!r}")


def _longest(start: Play, dice: list[int]) -> tuple[int, list[Play]]:
    """How many of the dice can be played in this order, and the plays that do so."""
    found = [start]
    for used, die in enumerate(dice):
        further = {step[1:]: step for play in found for step in _steps(play, die)}
        if not further:
            return used, found
        found = list(further.values())
    return len(dice), found


def _steps(play: Play, die: int) -> Iterator[Play]:
    action, mine, theirs = play
    origins = [BAR] if mine[BAR] else [point for point in range(24, OFF, -1) if mine[point]]
    for origin in origins:
        target, rear = max(OFF, origin - die), origins[0]
        if target == OFF and not (rear <= 6 and origin in (die, rear)):
            continue
        if (blockers := target and theirs[BAR - target]) < 2:
            hit = _moved(theirs, BAR - target, BAR) if blockers else theirs
            written = f"{'bar' if origin == BAR else origin}/{target or 'off'}"
            yield Play(f"{action} {written}", _moved(mine, origin, target), hit)


def _moved(side: Side, origin: int, target: int) -> Side:
    counts = list(side)
    counts[origin] -= 1
    counts[target] += 1
    return tuple(counts)
