"""Reads a bot's answer: an action, or a JSON object that also has the candidates it weighed."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec

from agents.core import Candidate, Decision
from games.core import InputError, MalformedAction
from games.core.shapes import ShapeError, read_json
from playground.bots.limits import MAX_CANDIDATES, MAX_VALUE

_Value = Annotated[float, msgspec.Meta(ge=-MAX_VALUE, le=MAX_VALUE)]


class _Weighed(msgspec.Struct):
    action: str
    candidates: Annotated[dict[str, _Value], msgspec.Meta(max_length=MAX_CANDIDATES)]


class Choice(NamedTuple):
    """As the bot wrote it."""

    action: str
    values: dict[str, float]

    def thought(self, spell: Callable[[str], str], seconds: float) -> Decision | None:
        """`spell` gives a legal action, or raises InputError. Other candidates are left out."""
        values = {}
        for action, value in self.values.items():
            try:
                values[spell(action)] = value
            except InputError:
                continue
        ranked = sorted(values.items(), key=lambda each: -each[1])
        candidates = tuple(Candidate(action, value) for action, value in ranked)
        return Decision(spell(self.action), candidates, seconds=seconds) if candidates else None


def read_answer(answer: str) -> Choice:
    """Raises InputError."""
    answer = answer.strip()
    if not (answer.startswith("{") and '"candidates"' in answer):
        return Choice(answer, {})
    try:
        weighed: _Weighed = read_json(answer.encode(errors="replace"), _Weighed)
    except ShapeError as error:
        raise MalformedAction("the candidates are malformed: %s", error) from None
    return Choice(weighed.action.strip(), weighed.candidates)
