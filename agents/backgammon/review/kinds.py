"""Kinds of position and of cube error. Pages and migrations import this, so it loads no kernels.

A side is 26 counts in its owner's numbering: borne off, points 1 to 24, the bar.
docs/backgammon-errors.md states the same rules in words.
"""

from collections.abc import Sequence
from enum import StrEnum

Side = Sequence[int]

_OFF, _BAR, _CHECKERS = 0, 25, 15
_BAR_POINT, _THEIR_BAR_POINT = 7, 18
_HOME, _THEIR_HOME = range(1, 7), range(19, 25)
_ZONE = range(12)
"""The checkers that are off, or near enough to attack in the home board."""
_START = {24: 2, 13: 5, 8: 3, 6: 5}


class PositionKind(StrEnum):
    OPENING = "opening"
    MIDDLE_GAME = "middle_game"
    BLITZ = "blitz"
    PRIME = "prime"
    HOLDING_GAME = "holding_game"
    BACK_GAME = "back_game"
    LATE_CONTACT = "late_contact"
    RACE = "race"
    BEAR_OFF = "bear_off"


class CubeError(StrEnum):
    MISSED_DOUBLE = "missed_double"
    WRONG_DOUBLE = "wrong_double"
    TOO_GOOD = "too_good"
    WRONG_TAKE = "wrong_take"
    WRONG_PASS = "wrong_pass"
    BEAVER = "beaver"


def position_kind(on_turn: Side, other: Side) -> PositionKind:
    """The first rule that fits. With contact, it is the same for both players."""
    if _rearmost(on_turn) + _rearmost(other) <= _BAR:
        return PositionKind.BEAR_OFF if _rearmost(on_turn) in _HOME else PositionKind.RACE
    rules = (
        (_plays_back_game, PositionKind.BACK_GAME),
        (_holds_anchor, PositionKind.HOLDING_GAME),
        (_bears_off, PositionKind.LATE_CONTACT),
        (_has_long_prime, PositionKind.PRIME),
        (_blitzes, PositionKind.BLITZ),
        (_is_nearly_home, PositionKind.LATE_CONTACT),
        (_has_prime, PositionKind.PRIME),
    )
    for fits, kind in rules:
        if fits(on_turn, other) or fits(other, on_turn):
            return kind
    is_early = _is_undeveloped(on_turn) and _is_undeveloped(other)
    return PositionKind.OPENING if is_early else PositionKind.MIDDLE_GAME


def cube_error(chosen: str, best: str, verdict: str) -> CubeError:
    """Of an action that is not the best. `verdict` is a `CubeAction`'s."""
    if chosen == "roll":
        return CubeError.MISSED_DOUBLE
    if chosen == "double":
        return CubeError.TOO_GOOD if verdict == "too_good" else CubeError.WRONG_DOUBLE
    if chosen == "pass":
        return CubeError.WRONG_PASS
    return CubeError.BEAVER if "beaver" in (chosen, best) else CubeError.WRONG_TAKE


def _plays_back_game(side: Side, other: Side) -> bool:
    anchors = _anchors(side, other, _THEIR_HOME)
    return len(anchors) > 1 and max(anchors) >= 22 and _pips(side) - _pips(other) >= 50


def _holds_anchor(side: Side, other: Side) -> bool:
    advanced = range(_THEIR_BAR_POINT, 22)
    if back := [place for place in range(_THEIR_BAR_POINT, _BAR + 1) if other[place]]:
        # A mutual holding game.
        return back == _anchors(other, side, advanced)[:1] and bool(_anchors(side, other, advanced))
    if _anchors(side, other, range(_THEIR_BAR_POINT, 23)):
        return True
    if _rearmost(side) < _THEIR_BAR_POINT:
        return bool(_anchors(side, other, range(12, _THEIR_BAR_POINT)))
    # Every game starts with a deep anchor. It becomes the plan once the opponent is coming home.
    return bool(_anchors(side, other, range(23, _BAR))) and _count(other, _ZONE) >= 12


def _bears_off(side: Side, _other: Side) -> bool:
    return side[_OFF] > 0 or _count(side, _HOME) == _CHECKERS


def _has_long_prime(side: Side, other: Side) -> bool:
    """Five home points are a blitz's aim too, so this one must hold the bar point."""
    return any(_blocks(side, other, range(edge, edge + 5)) for edge in range(3, _BAR_POINT + 1))


def _blitzes(side: Side, other: Side) -> bool:
    if _anchors(other, side, range(_THEIR_BAR_POINT, _BAR)) or _is_nearly_home(other, side):
        return False
    board, in_zone = _points(side, _HOME), _count(side, _ZONE)
    if other[_BAR]:
        return in_zone >= 8 and board + min(other[_BAR], 2) >= 4
    has_deep_point = _points(side, (1, 2)) > 0
    return _count(other, _THEIR_HOME) >= 2 and board >= 3 and in_zone >= 10 and has_deep_point


def _has_prime(side: Side, other: Side) -> bool:
    broken = any(_blocks(side, other, range(edge, edge + 6), gaps=1) for edge in range(2, 8))
    return broken or any(
        _blocks(side, other, range(edge, edge + 4), behind=2) for edge in range(3, 9)
    )


def _is_nearly_home(side: Side, _other: Side) -> bool:
    return _count(side, _HOME) >= 12


def _is_undeveloped(side: Side) -> bool:
    unmoved = sum(min(side[place], count) for place, count in _START.items())
    return unmoved >= 10 and _pips(side) >= 135


def _blocks(side: Side, other: Side, points: range, *, gaps: int = 0, behind: int = 1) -> bool:
    """Whether these points are made but for `gaps`, and keep so many opposing checkers behind."""
    made = [point for point in points if side[point] > 1]
    return len(made) >= len(points) - gaps and sum(other[_BAR - made[0] + 1 :]) >= behind


def _anchors(side: Side, other: Side, places: range) -> list[int]:
    """Those of the made points that an opposing checker has yet to pass."""
    return [place for place in places if side[place] > 1 and place + _rearmost(other) > _BAR]


def _points(side: Side, places: Sequence[int]) -> int:
    return sum(side[place] > 1 for place in places)


def _count(side: Side, places: range) -> int:
    return sum(side[places.start : places.stop])


def _pips(side: Side) -> int:
    return sum(place * count for place, count in enumerate(side))


def _rearmost(side: Side) -> int:
    return next(place for place in range(_BAR, -1, -1) if side[place])
