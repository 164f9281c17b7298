"""eXtreme Gammon's XGID: board:cube:owner:turn:dice:bottom score:top score:flags:length:limit."""

import re

from games.backgammon.ids._checks import checked_dice, checked_position, checked_state
from games.backgammon.kernels import BAR
from games.backgammon.state import MAX_CUBE, Phase, Rules, State
from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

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


def read_xgid(text: str) -> State:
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
    dice = None if roll == "D" else checked_dice(int(roll[0]), int(roll[1]))
    bottom = [_count(letter.swapcase()) for letter in board[1:]]
    top = [_count(letter) for letter in board[BAR - 1 :: -1]]
    money = 0 if length else flags
    state = State(
        rules=Rules(length=length, jacoby=bool(money & _JACOBY), beavers=bool(money & _BEAVERS)),
        phase=Phase.DOUBLED if roll == "D" else Phase.MOVE if dice else Phase.ROLL,
        sides=checked_position(bottom, top).flipped(),
        turn=int(turn == "1"),
        dice=dice,
        cube=1 << int(cube),
        cube_owner=_SEATS[owner],
        score=(top_score, bottom_score),
        crawford=bool(length and flags & 1),
    )
    return checked_state(state)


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
