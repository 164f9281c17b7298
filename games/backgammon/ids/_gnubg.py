"""GNU Backgammon's Position ID and Match ID: bit strings, lowest bit first, in Base64."""

import base64
import re
from typing import NamedTuple

from games.backgammon.ids._checks import checked_dice, checked_position, checked_state
from games.backgammon.kernels import BAR
from games.backgammon.position import Position
from games.backgammon.state import Phase, Rules, State
from games.core import InputError
from games.core.errors import quoted

_POSITION_BYTES, _MATCH_BYTES = 10, 9
_CENTRED = 3
_PLAYING, _OVER = 1, 2


class _Match(NamedTuple):
    """The fields of a Match ID, in order."""

    cube_log: int
    cube_owner: int
    turn: int
    crawford: int
    progress: int
    actor: int
    doubled: int
    resignation: int
    high_die: int
    low_die: int
    length: int
    first_score: int
    second_score: int
    no_jacoby: int


_WIDTHS = _Match(4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1)


def position_id(position: Position) -> str:
    """The ID of this position with its mover on roll."""
    bits = "".join("1" * count + "0" for count in position.opponent[1:] + position.mover[1:])
    return _encode(int(bits[::-1], 2), _POSITION_BYTES)


def read_position_id(text: str) -> Position:
    number = _decode(text.strip(), _POSITION_BYTES, "Position ID")
    counts = [len(run) for run in f"{number:080b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise InputError("%s is not a Position ID: it has too many checkers", quoted(text))
    return checked_position(counts[BAR : 2 * BAR], counts[:BAR])


def match_id(state: State) -> str:
    answering = state.phase in (Phase.DOUBLED, Phase.RESIGNED)
    fields = _Match(
        cube_log=state.cube.bit_length() - 1,
        cube_owner=_CENTRED if state.cube_owner is None else state.cube_owner,
        turn=state.turn,
        crawford=state.crawford,
        progress=_OVER if state.result else _PLAYING,
        actor=state.turn ^ answering,
        doubled=state.phase is Phase.DOUBLED,
        resignation=state.resignation if state.phase is Phase.RESIGNED else 0,
        high_die=max(state.dice or [0]),
        low_die=min(state.dice or [0]),
        length=state.rules.length,
        first_score=state.score[0],
        second_score=state.score[1],
        no_jacoby=not state.rules.jacoby,
    )
    number = 0
    for value, width in zip(fields[::-1], _WIDTHS[::-1], strict=True):
        number = number << width | min(value, (1 << width) - 1)
    return _encode(number, _MATCH_BYTES)


def read_gnubg_id(position_text: str, match_text: str | None = None) -> State:
    position = read_position_id(position_text)
    if match_text is None:
        return State(phase=Phase.ROLL, sides=position.flipped(), turn=1)
    fields = _read_match(match_text)
    dice = checked_dice(fields.high_die, fields.low_die)
    phase = Phase.MOVE if dice else Phase.ROLL
    if fields.doubled or fields.resignation:
        phase = Phase.DOUBLED if fields.doubled else Phase.RESIGNED
    state = State(
        rules=Rules(length=fields.length, jacoby=not (fields.length or fields.no_jacoby)),
        phase=phase,
        sides=position.flipped() if fields.turn else position,
        turn=fields.turn,
        dice=dice,
        cube=1 << fields.cube_log,
        cube_owner=None if fields.cube_owner == _CENTRED else fields.cube_owner,
        score=(fields.first_score, fields.second_score),
        crawford=bool(fields.length and fields.crawford),
        resignation=fields.resignation,
    )
    return checked_state(state)


def _read_match(text: str) -> _Match:
    number, values = _decode(text, _MATCH_BYTES, "Match ID"), []
    for width in _WIDTHS:
        number, value = divmod(number, 1 << width)
        values.append(value)
    fields = _Match(*values)
    if fields.cube_owner not in (0, 1, _CENTRED):
        raise InputError("%s is not a Match ID: it names no owner for the cube", quoted(text))
    return fields


def _encode(number: int, size: int) -> str:
    return base64.b64encode(number.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str, size: int, name: str) -> int:
    length = len(_encode(0, size))
    if not re.fullmatch(rf"[A-Za-z0-9+/]{{{length}}}={{0,2}}", text):
        raise InputError(
            "%(text)s is not a %(name)s: %(length)s letters, digits, + or /",
            text=quoted(text),
            name=name,
            length=length,
        )
    return int.from_bytes(base64.b64decode(text + "=="), "little")
