"""A stored game's past: its steps for the replay, and its record for export."""

import functools
import itertools
from typing import Any

from games.core import Json, get_game
from games.core.record import Record, record_version
from games.core.replay import replay
from playground.live import store
from playground.live.frames import describe_step
from playground.live.kinds import get_turn_kind
from playground.live.models import Game
from playground.live.state import Step

_BOOKMARK_STEPS = 2000


def steps_of(game: Game, start: int, count: int, *, with_views: bool) -> Json:
    kind, rules = get_turn_kind(game.kind), get_game(game.kind, game.rules_version)
    start = min(start, game.seq)
    wanted = store.read_log(game, start, start + count)
    first = state_at(game, start)
    states = [first, *replay(rules, first, wanted)]
    steps = map(Step, itertools.count(start + 1), wanted, states, states[1:])
    described = [describe_step(kind, rules, step, with_view=with_views) for step in steps]
    first_view = {"view": rules.view(first)} if with_views else {}
    return {"seq": game.seq, "steps": described, **first_view}


def state_at(game: Game, seq: int) -> Any:
    """The state after `seq` steps, replayed from the nearest bookmark."""
    rules, bookmarks = get_game(game.kind, game.rules_version), _bookmarks(game.id)
    start = max((marked for marked in tuple(bookmarks) if marked <= seq), default=0)
    state = bookmarks[start] if start else rules.start(game.settings)
    states = replay(rules, state, store.read_log(game, start, seq))
    for number, state in enumerate(states, start=start + 1):
        if number % _BOOKMARK_STEPS == 0:
            bookmarks[number] = state
    return state


@functools.lru_cache(maxsize=4)
def _bookmarks(game_id: str) -> dict[int, Any]:
    """Scrubbing through a long game would otherwise replay all of it for each request."""
    return {}


def record_of(game_id: str) -> Record:
    game, log = store.read_game(game_id)
    sitting = store.restore(game, log)
    return Record(
        version=record_version(sitting.rules.seats, sitting.forfeit),
        game=game.kind,
        rules_version=game.rules_version,
        settings=game.settings,
        players=[player.title(sitting.kind, seat) for seat, player in enumerate(sitting.players)],
        practice=sitting.practice,
        seed_hash=sitting.seed.commitment,
        seed=sitting.revealed_seed,
        forfeit=sitting.forfeit,
        outcome=sitting.outcome,
        log=log,
    )
