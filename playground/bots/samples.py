"""A few turns of each game, on which the editor tries a bot before entering it."""

from collections.abc import Sequence

from games.core import InputError, Json, get_game, get_tick_game, tick_game_names
from playground.bots import limits
from playground.bots.dialects import new_dialect
from playground.classroom.formats.base import BANK_SECONDS
from playground.common.errors import Refusal
from playground.common.languages.text import translated


def turns(game: str) -> Json:
    """A bot must answer the `lines`. If it fails on `hard_lines`, its author gets the `advice`."""
    rules = get_tick_game(game) if game in tick_game_names() else get_game(game)
    dialect = new_dialect(game, 0)
    return {
        "settings": rules.settings({}),
        "seconds": limits.MOVE_SECONDS,
        "lines": [dialect.line(state, BANK_SECONDS) for state in dialect.sample_states()],
        "hard_lines": [dialect.line(state, BANK_SECONDS) for state in dialect.hard_states()],
        "advice": dialect.hard_advice(),
    }


def faults(game: str, answers: Sequence[str]) -> list[str]:
    """For the answers to the first so many lines, why the referee would refuse each, or nothing."""
    dialect, found = new_dialect(game, 0), []
    states = [*dialect.sample_states(), *dialect.hard_states()]
    if len(answers) > len(states):
        raise Refusal("invalid", "There are only %d turns to answer.", len(states))
    for state, answer in zip(states, answers, strict=False):
        try:
            dialect.check(state, answer.strip())
            found.append("")
        except InputError as error:
            found.append(translated(error))
    return found
