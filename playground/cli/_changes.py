"""`--set NAME=VALUE`"""

from collections.abc import Iterable

from games.core import InputError
from games.core.errors import quoted


def read_changes(changes: Iterable[str]) -> dict[str, str]:
    """A name may be written as options are, with hyphens."""
    wanted = {}
    for change in changes:
        name, equals, value = map(str.strip, change.partition("="))
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {quoted(change)}")
        wanted[name.lower().replace("-", "_")] = value
    return wanted
