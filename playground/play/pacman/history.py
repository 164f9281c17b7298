"""A stored game's past: views for the replay, and the record for export. No agent runs."""

import functools
import itertools
from typing import Any

import msgspec

from games.core import Json, Seed, get_tick_game, tick_word
from games.core.record import Forfeit, Record, final_outcome
from games.core.ticks import pack_inputs, replay_ticks, unpack_inputs
from playground.live.models import Game, Status
from playground.play.pacman import store
from playground.play.pacman.kind import KIND

_BOOKMARK_TICKS = 500


def views_of(game: Game, start: int, count: int) -> Json:
    """The views of tick `start` and of the `count` after it."""
    rules, seed = get_tick_game(game.kind, game.rules_version), Seed.from_text(game.seed)
    start, bookmarks = min(start, game.seq), _bookmarks(game.id)
    first = max((tick for tick in tuple(bookmarks) if tick <= start), default=0)
    state = bookmarks[first] if first else rules.start(game.settings)
    views = [rules.view(state)] if first == start else []
    inputs = itertools.islice(unpack_inputs(store.read_log(game)), first, start + count)
    for tick, each in enumerate(inputs, start=first):
        state = rules.step(state, (each,), tick_word(seed, tick))
        if state.tick % _BOOKMARK_TICKS == 0:
            bookmarks[state.tick] = state
        if state.tick >= start:
            views.append(rules.view(state))
    return {"seq": game.seq, "views": views}


@functools.lru_cache(maxsize=8)
def _bookmarks(game_id: str) -> dict[int, Any]:
    return {}


def record_of(game_id: str) -> Record:
    game, player, log, _tuning = store.read(game_id)
    rules, seed = get_tick_game(game.kind, game.rules_version), Seed.from_text(game.seed)
    state, _ticks = replay_ticks(rules, game.settings, log, seed)
    forfeit = msgspec.convert(game.forfeit, Forfeit | None)
    return Record(
        game=game.kind,
        rules_version=game.rules_version,
        settings=game.settings,
        players=[player.title(KIND, 0)],
        practice=game.practice,
        seed_hash=seed.commitment,
        seed=seed.hex if game.status == Status.FINISHED else None,
        forfeit=forfeit,
        outcome=final_outcome(rules, state, forfeit),
        log=pack_inputs(unpack_inputs(log)),
    )
