"""Positions as text that other programs read: GNU Backgammon's IDs and the XGID.

Seat 1 is GNU Backgammon's player 1 and the XGID's bottom player.
"""

import re

from games.backgammon.ids._gnubg import match_id, position_id, read_gnubg_id, read_position_id
from games.backgammon.ids._xgid import read_xgid, xgid
from games.backgammon.state import State
from games.core import InputError
from games.core.errors import quoted

__all__ = ["gnubg_id", "match_id", "position_id", "read_id", "read_position_id", "xgid"]

_MAX_TEXT = 200
_MATCH_FIRST = [12, 14]
_LABELS = re.compile(r"(?i)(?:gnu\s*(?:bg|backgammon)(?:\s*position)?|position|match)\s*id\s*[:=]?")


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
        return read_xgid(text)
    if not parts:
        raise InputError("%(text)s holds no Position ID or XGID", text=quoted(text))
    if list(map(len, parts)) == _MATCH_FIRST:
        parts.reverse()
    return read_gnubg_id(*parts)
