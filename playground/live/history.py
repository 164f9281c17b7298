"""A stored game's past: its steps for the replay, and its record for export. No agent runs."""

import functools
from collections.abc import Iterator
from typing import Any

import msgspec

from games.core import Json, Seed, get_game, get_tick_game, tick_word
from games.core.record import Record, final_outcome, record_version
from games.core.replay import replay
from games.core.ticks import pack_inputs, unpack_inputs
from playground.live import store
from playground.live.descriptor import TurnDescriptor, get_descriptor
from playground.live.digests import check_available
from playground.live.models import Game, Status
from playground.live.state import Step

_BOOKMARK_STEPS = 500


def steps_of(game: Game, start: int, count: int, *, with_views: bool) -> Json:
    start = min(start, game.seq)
    first = state_at(game, start)
    descriptor, rules = get_descriptor(game.kind), _rules_of(game)
    steps = _steps(game, first, start, start + count)
    if not isinstance(descriptor, TurnDescriptor):  # A tick has nothing to show but its view.
        states = [first, *(step.after for step in steps)]
        return {"seq": game.seq, "views": list(map(rules.view, states))}
    if not with_views:
        return {"seq": game.seq, "steps": list(map(descriptor.describe_step, steps))}
    last = store.read_log(game, start - 1, start)[0] if start else None
    shown = [
        descriptor.describe_step(step)
        | {"view": descriptor.view(rules, step.after, step.entry, step.seq)}
        for step in steps
    ]
    return {"seq": game.seq, "steps": shown, "view": descriptor.view(rules, first, last, start)}


def state_at(game: Game, seq: int) -> Any:
    """The state after `seq` steps, replayed from the nearest bookmark. Raises Refusal."""
    check_available(game)
    bookmarks = _bookmarks(game.id)
    start = max((marked for marked in tuple(bookmarks) if marked <= seq), default=0)
    state = bookmarks[start] if start else _rules_of(game).start(game.settings)
    for step in _steps(game, state, start, seq):
        state = step.after
        if step.seq % _BOOKMARK_STEPS == 0:
            bookmarks[step.seq] = state
    return state


def record_of(game_id: str) -> Record:
    game, log = store.read_game(game_id)
    state = state_at(game, game.seq)
    descriptor, rules, seed = get_descriptor(game.kind), _rules_of(game), Seed.from_text(game.seed)
    players, forfeit = store.players_of(game), store.forfeit_of(game)
    return Record(
        version=record_version(rules.seats, forfeit),
        game=game.kind,
        rules_version=game.rules_version,
        fingerprint=descriptor.fingerprint or msgspec.UNSET,
        settings=game.settings,
        players=[descriptor.player_title(player, seat) for seat, player in enumerate(players)],
        practice=game.practice,
        seed_hash=seed.commitment,
        seed=seed.hex if game.status == Status.FINISHED and not game.sealed else None,
        forfeit=forfeit,
        outcome=final_outcome(rules, state, forfeit),
        log=log if _has_turns(game) else pack_inputs(unpack_inputs(log)),
    )


def _steps(game: Game, state: Any, start: int, stop: int) -> Iterator[Step]:
    """From `state`, which follows step `start`. In a game of ticks, each tick is a step."""
    rules, has_turns, seed = _rules_of(game), _has_turns(game), Seed.from_text(game.seed)
    entries = store.read_log(game, start, stop, of_ticks=not has_turns)
    after_turns = replay(rules, state, entries)
    for done, entry in enumerate(entries, start):
        before = state
        if has_turns:
            state = next(after_turns)
        else:
            state = rules.step(state, (entry.action,), tick_word(seed, done))
        yield Step(done + 1, entry, before, state)


def _has_turns(game: Game) -> bool:
    return isinstance(get_descriptor(game.kind), TurnDescriptor)


def _rules_of(game: Game) -> Any:
    return (get_game if _has_turns(game) else get_tick_game)(game.kind, game.rules_version)


@functools.lru_cache(maxsize=8)
def _bookmarks(game_id: str) -> dict[int, Any]:
    """Scrubbing through a long game would otherwise replay all of it for each request."""
    return {}
