"""Plays as players write them: `24/13`, `bar/22* 13/11(2)`, `6/off`."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence

from games.backgammon.kernels import BAR, OFF
from games.backgammon.position import (
    Dice,
    Play,
    Position,
    Step,
    dice_to_play,
    legal_plays,
    plays_leaving,
)
from games.backgammon.step_graph import step_graph
from games.core import IllegalAction, InputError, MalformedAction
from games.core.errors import quoted
from games.core.phrases import Phrase

_MAX_TEXT = 80
_PLACE = r"(?:bar|off|2[0-5]|1?[0-9])"
_PATH = re.compile(rf"({_PLACE}(?:/{_PLACE}\*?){{1,4}})(?:\(([2-4])\))?(\*?)")
_NAMES = {BAR: "bar", OFF: "off"}
_PLACES = {name: place for place, name in _NAMES.items()}


def format_play(steps: Sequence[Step]) -> str:
    """Join each checker's steps, and keep a stop on the way only where it hits."""
    return _format_play(tuple(steps))


@functools.lru_cache(maxsize=16384)  # Each of an agent's candidates is written, and most recur.
def _format_play(steps: tuple[Step, ...]) -> str:
    paths: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: (-step.origin, -step.target, not step.hit)):
        arrivals = (path for path in reversed(paths) if path[-1].target == step.origin)
        if path := next(arrivals, None):
            path.append(step)
        else:
            paths.append([step])
    hits = {step.target for step in steps if step.hit}
    words = []
    for (origin, *stops), repeats in Counter(map(_stops, paths)).items():
        places = [_name(origin), *(_name(stop) + "*" * (stop in hits) for stop in stops)]
        hits -= set(stops)
        words.append("/".join(places) + (f"({repeats})" if repeats > 1 else ""))
    return " ".join(words)


def read_play(position: Position, dice: Dice, text: str) -> Play:
    """The legal play that `text` names. Hit marks are optional; empty text is no move.

    Raises MalformedAction or IllegalAction.
    """
    moves = _read_moves(text)
    if not moves:
        if legal_plays(position, dice):
            raise IllegalAction(
                "%(dice)s-%(dice2)s can be played, so it must be", dice=dice[0], dice2=dice[1]
            )
        return Play((), position)
    mover = list(position.mover)
    for move in moves:
        _check_move(position, dice, move)
        mover[move.origin] -= 1
        mover[move.target] += 1
    hits = {move.target for move in moves if _opponents_on(position, move.target)}
    fitting = [play for play in plays_leaving(position, dice, mover) if _hits(play) >= hits]
    fitting = [play for play in fitting if _hits(play) == hits] or fitting
    if not fitting:
        raise IllegalAction(
            "%(text)s is not a full, legal play of %(dice)s-%(dice2)s",
            text=quoted(text),
            dice=dice[0],
            dice2=dice[1],
        )
    if len(fitting) > 1:
        choices = functools.reduce(
            lambda one, other: Phrase("%s or %s", one, other),
            (format_play(play.steps) for play in fitting),
        )
        raise IllegalAction("%(text)s could mean %(choices)s", text=quoted(text), choices=choices)
    return fitting[0]


def begins_play(position: Position, dice: Dice, text: str) -> bool:
    """Whether `text` is the start of a legal play, and not all of it. So is empty text."""
    try:
        wanted = list(moved_as_written(position, text).mover)
    except InputError:
        return False
    graph = step_graph(position, dice)

    def leads_there(node: int, mover: list[int]) -> bool:
        if graph[node] and mover == wanted:
            return True
        return any(leads_there(edge[3], _moved(mover, *edge[:2])) for edge in graph[node])

    return leads_there(len(graph) - 1, list(position.mover))


def moved_as_written(position: Position, text: str) -> Position:
    """The position after these moves, whatever the dice allow. Raises InputError."""
    mover, opponent = map(list, position)
    for origin, target, _ in _read_moves(text):
        if origin == OFF or target == BAR or not mover[origin]:
            written = f"{_name(origin)}/{_name(target)}"
            raise IllegalAction("no checker can move %s", written)
        mover = _moved(mover, origin, target)
        if target != OFF and opponent[BAR - target] > 1:
            raise IllegalAction("point %(target)s is blocked", target=target)
        if target != OFF and opponent[BAR - target]:
            opponent = _moved(opponent, BAR - target, BAR)
    return Position(tuple(mover), tuple(opponent))


def _moved(side: list[int], origin: int, target: int) -> list[int]:
    return [count - (place == origin) + (place == target) for place, count in enumerate(side)]


def _stops(path: list[Step]) -> tuple[int, ...]:
    return (path[0].origin, *(step.target for step in path[:-1] if step.hit), path[-1].target)


def _name(place: int) -> str:
    return _NAMES.get(place, str(place))


def _hits(play: Play) -> set[int]:
    return {step.target for step in play.steps if step.hit}


def _opponents_on(position: Position, point: int) -> int:
    return 0 if point == OFF else position.opponent[BAR - point]


def _read_moves(text: str) -> list[Step]:
    """Each written move, which may span several dice; `hit` is what the writer claims."""
    if len(text) > _MAX_TEXT:
        raise MalformedAction("a play has at most %(max_text)s characters", max_text=_MAX_TEXT)
    moves = []
    for word in text.lower().replace(",", " ").split():
        if not (match := _PATH.fullmatch(word)):
            raise MalformedAction("%s is not a move such as 24/18, bar/20* or 6/off", quoted(word))
        stops = (match[1] + match[3]).split("/")
        names = [stop.rstrip("*") for stop in stops]
        places = [_PLACES[name] if name in _PLACES else int(name) for name in names]
        marks = [stop.endswith("*") for stop in stops[1:]]
        moves += list(map(Step, places, places[1:], marks)) * int(match[2] or 1)
    return moves


def _check_move(position: Position, dice: Dice, move: Step) -> None:
    rolled = dice_to_play(dice)
    reaches = {*rolled, *itertools.accumulate(rolled)}
    distance = move.origin - move.target
    if distance not in reaches and not (move.target == OFF and 0 < distance < max(reaches)):
        written = f"{_name(move.origin)}/{_name(move.target)}"
        raise IllegalAction(
            "%(written)s does not fit %(dice)s-%(dice2)s",
            written=written,
            dice=dice[0],
            dice2=dice[1],
        )
    opponents = _opponents_on(position, move.target)
    if opponents > 1:
        raise IllegalAction("point %(target)s is blocked", target=move.target)
    if move.hit and not opponents:
        raise IllegalAction("there is nothing to hit on %(target)s", target=_name(move.target))
