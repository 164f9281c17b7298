"""Positions as text that other programs read: GNU Backgammon's IDs and the XGID.

Seat 1 is GNU Backgammon's player 1 and the XGID's bottom player.
"""

import base64
import re
from collections.abc import Sequence
from typing import NamedTuple

from games.backgammon.kernels import BAR, CHECKERS
from games.backgammon.position import Dice, Position, Side
from games.backgammon.state import MAX_CUBE, Phase, Rules, State
from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

__all__ = [
    "gnubg_id",
    "match_id",
    "position_id",
    "read_id",
    "read_pasted_id",
    "read_position_id",
    "xgid",
]

_MAX_TEXT = 200
_MAX_PASTED = 20_000
_MATCH_FIRST = [12, 14]
_LABELS = re.compile(
    r"(?i)(?:gnu\s*(?:bg|backgammon)(?:\s*position)?|position|match)[\s-]*id\s*[:=]?"
)
_AMID_TEXT = (
    re.compile(r"(?i)XGID[=:][^\s:]{1,26}(?::-?[0-9DBR]+){8,9}(?![:0-9])"),
    re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{14}:[A-Za-z0-9+/]{12}(?![\w+/])"),
)
_LABELLED = re.compile(r"(?i)(position|match)[ -]?id\s*+[:=]?\s*+([\w+/]+)")

_POSITION_BYTES, _MATCH_BYTES = 10, 9
_CENTRED = 3
_PLAYING, _OVER = 1, 2

# An XGID is board:cube:owner:turn:dice:bottom score:top score:flags:length:limit.
_LETTERS = "-abcdefghijklmnop"
_SIGNS = {None: 0, 0: -1, 1: 1}
_SEATS = {str(sign): seat for seat, sign in _SIGNS.items()}
_JACOBY, _BEAVERS = 1, 2
_USUAL_CUBE_LIMIT = 10
_MAX_NUMBER = 32767

_FIELDS = {
    Phrase("board"): r"[-a-p][-a-pA-P]{24}[-A-P]",
    Phrase("cube"): r"[0-9]{1,2}",
    Phrase("cube owner"): r"0|1|-1",
    Phrase("turn"): r"1|-1",
    Phrase("dice"): r"[0-9]{2}|[DBR]",
    Phrase("bottom score"): r"[0-9]{1,5}",
    Phrase("top score"): r"[0-9]{1,5}",
    Phrase("Crawford or Jacoby flag"): r"[0-3]",
    Phrase("match length"): r"[0-9]{1,5}",
    Phrase("cube limit"): r"[0-9]{1,2}",
}


def gnubg_id(state: State) -> str:
    return f"{position_id(state.position)}:{match_id(state)}"


def read_id(text: str) -> State:
    """Read an XGID, `POSITION:MATCH` or a Position ID, with or without the labels before them.

    A Position ID alone is money play before the roll, with a centred cube and no Jacoby rule.
    Raises InputError.
    """
    if len(text) > _MAX_TEXT:
        raise InputError("an ID has at most %(max_text)s characters", max_text=_MAX_TEXT)
    parts = _LABELS.sub(" ", text).replace(":", " ").split()
    if len(parts) > 2 or text.lstrip().upper().startswith("XGID="):
        return _read_xgid(text)
    if not parts:
        raise InputError("%(text)s holds no Position ID or XGID", text=quoted(text))
    if list(map(len, parts)) == _MATCH_FIRST:
        parts.reverse()
    return _read_gnubg_id(*parts)


def read_pasted_id(text: str) -> State:
    """The first ID in a text, such as the diagram or analysis that a program copies with it.

    Raises InputError.
    """
    if len(text) > _MAX_PASTED:
        raise InputError("a text with an ID has at most %s characters", _MAX_PASTED)
    for pattern in _AMID_TEXT:
        if found := pattern.search(text):
            return read_id(found[0])
    labelled = {label.lower(): each for label, each in reversed(_LABELLED.findall(text))}
    if len(labelled) == 2 or (labelled and len(text) > _MAX_TEXT):
        return _read_gnubg_id(labelled.get("position", ""), labelled.get("match"))
    if len(text) > _MAX_TEXT:
        raise InputError("%(text)s holds no Position ID or XGID", text=quoted(text))
    return read_id(text)


class _Match(NamedTuple):
    """The fields of a Match ID, in order. Both IDs are bit strings, lowest first, in Base64."""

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
    return _checked_position(counts[BAR : 2 * BAR], counts[:BAR])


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


def _read_gnubg_id(position_text: str, match_text: str | None = None) -> State:
    position = read_position_id(position_text)
    if match_text is None:
        return State(phase=Phase.ROLL, sides=position.flipped(), turn=1)
    fields = _read_match(match_text)
    dice = _checked_dice(fields.high_die, fields.low_die)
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
    return _checked_state(state)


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


def xgid(state: State) -> str:
    top, bottom = state.sides
    upward = zip((0, *bottom[1:]), (*top[:0:-1], 0), strict=True)
    board = "".join(_LETTERS[ours].upper() if ours else _LETTERS[theirs] for ours, theirs in upward)
    high, low = sorted(state.dice or (0, 0), reverse=True)
    dice = "D" if state.phase is Phase.DOUBLED else f"{high}{low}"
    rules, cube_log = state.rules, state.cube.bit_length() - 1
    flags = int(state.crawford) + _JACOBY * rules.jacoby + _BEAVERS * rules.beavers
    fields = (
        *(board, cube_log, _SIGNS[state.cube_owner], _SIGNS[state.turn], dice),
        *(state.score[1], state.score[0], flags, rules.length, max(cube_log, _USUAL_CUBE_LIMIT)),
    )
    return "XGID=" + ":".join(map(str, fields))


def _read_xgid(text: str) -> State:
    board, cube, owner, turn, roll, *numbers = _read_fields(text)
    bottom_score, top_score, flags, length = map(int, numbers[:4])
    if 1 << int(cube) > MAX_CUBE or max(bottom_score, top_score, length) > _MAX_NUMBER:
        raise InputError(
            "an XGID's cube goes up to %(most)s, and its scores to %(max_number)s",
            most=MAX_CUBE,
            max_number=_MAX_NUMBER,
        )
    if roll in ("B", "R"):
        raise InputError("an XGID with a pending beaver or raccoon cannot be read")
    dice = None if roll == "D" else _checked_dice(int(roll[0]), int(roll[1]))
    bottom = [_count(letter.swapcase()) for letter in board[1:]]
    top = [_count(letter) for letter in board[BAR - 1 :: -1]]
    money = 0 if length else flags
    state = State(
        rules=Rules(length=length, jacoby=bool(money & _JACOBY), beavers=bool(money & _BEAVERS)),
        phase=Phase.DOUBLED if roll == "D" else Phase.MOVE if dice else Phase.ROLL,
        sides=_checked_position(bottom, top).flipped(),
        turn=int(turn == "1"),
        dice=dice,
        cube=1 << int(cube),
        cube_owner=_SEATS[owner],
        score=(top_score, bottom_score),
        crawford=bool(length and flags & 1),
    )
    return _checked_state(state)


def _read_fields(text: str) -> list[str]:
    # Word processors and forums turn runs of hyphens into dashes.
    plain = "".join(text.split()).replace("—", "---").replace("–", "--")
    fields = re.sub(r"(?i)^XGID[=:]", "", plain).split(":")
    # Early XGIDs end before the cube limit.
    if len(fields) not in (len(_FIELDS) - 1, len(_FIELDS)):
        raise InputError(
            "%(text)s is neither POSITION:MATCH nor an XGID, which has %(fields)s fields",
            text=quoted(text),
            fields=len(_FIELDS),
        )
    for field, (name, pattern) in zip(fields, _FIELDS.items(), strict=False):
        if not re.fullmatch(pattern, field):
            raise InputError(
                "%(field)s cannot be an XGID's %(name)s", field=quoted(field), name=name
            )
    return fields


def _count(letter: str) -> int:
    return max(_LETTERS.find(letter), 0)


def _checked_position(mover: Sequence[int], opponent: Sequence[int]) -> Position:
    """Each side is given as its points 1 to 24 and its bar."""
    position = Position(_side(mover), _side(opponent))
    for point in range(1, BAR):
        if position.mover[point] and position.opponent[BAR - point]:
            raise InputError("the ID has both players on point %(point)s", point=point)
    return position


def _checked_dice(first: int, second: int) -> Dice | None:
    if first == second == 0:
        return None
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise InputError("the ID has the dice %(first)s-%(second)s", first=first, second=second)
    return first, second


def _checked_state(state: State) -> State:
    length = state.rules.length
    if length and max(state.score) >= length:
        raise InputError(
            "the ID has a score of %(score)s in a match to %(length)s",
            score=max(state.score),
            length=length,
        )
    if state.phase is Phase.DOUBLED and state.dice:
        raise InputError("the ID has a double after the roll")
    return state


def _side(places: Sequence[int]) -> Side:
    if sum(places) > CHECKERS:
        raise InputError(
            "the ID gives a player %(places)s checkers; the most is %(checkers)s",
            places=sum(places),
            checkers=CHECKERS,
        )
    return (CHECKERS - sum(places), *places)
