"""A game's first question, on which the editor tries a bot before entering it."""

import functools

from games.core import Json, Seed, get_game, get_tick_game, resolve_chance, tick_game_names
from playground.bots.dialects import new_dialect
from playground.classroom.formats.base import BANK_SECONDS


@functools.cache
def first_turn(game: str) -> Json:
    if game in tick_game_names():
        ticking = get_tick_game(game)
        seat, state = 0, ticking.start(settings := ticking.settings({}))
    else:
        rules = get_game(game)
        settings = rules.settings({})
        state, _drawn = resolve_chance(rules, rules.start(settings), Seed.from_text("sample"))
        seat = rules.actor(state) or 0
    return {"settings": settings, "line": new_dialect(game, seat).line(state, BANK_SECONDS)}
