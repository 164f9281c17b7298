"""A limit on the depth of JSON, which is checked before a recursive decoder sees it."""

import itertools
import re

from playground.common.errors import Refusal

MAX_NESTING = 16

# The closing quote is optional, so that an unclosed string is read once and not once per quote.
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def check_nesting(text: str, code: str = "malformed") -> None:
    """Raises a Refusal with this code."""
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > MAX_NESTING for depth in itertools.accumulate(steps)):
        raise Refusal(code, "A message is nested at most %d levels deep.", MAX_NESTING)
