"""Tells from a column of exit dates who has left the school."""

import contextlib
import re
from datetime import date, datetime

_FORMATS = ("%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%d-%m-%Y")
_SLASHES = (("%d/%m/%Y", "%d/%m/%y"), ("%m/%d/%Y", "%m/%d/%y"))


def find_leavers(texts: list[str]) -> tuple[set[str], set[str]]:
    """Of all students' dates, those that mean "has left", and those that cannot be told.

    The last date of a list in which everyone has one is the end of that class, however long ago.
    """
    dated = {text for text in texts if re.search("[1-9]", text)}
    readings = [
        {text: day for text in dated if (day := _day(text, _FORMATS + slashes))}
        for slashes in _SLASHES
    ]
    most = max(map(len, readings))
    verdicts, unread = [], set()
    for days in (each for each in readings if len(each) == most):
        last = max(days.values(), default=date.max) if dated.issuperset(texts) else date.max
        verdicts.append({text for text, day in days.items() if day < min(last, date.today())})
        unread |= dated - days.keys()
    gone = set.intersection(*verdicts)
    return gone, unread.union(*verdicts) - gone


def _day(text: str, formats: tuple[str, ...]) -> date | None:
    for each in formats:
        with contextlib.suppress(ValueError):
            return datetime.strptime(re.split("[ T]", text)[0], each).date()
    return None
