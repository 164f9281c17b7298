"""Reads and writes stored games."""

import functools
import itertools
import json
from collections.abc import Sequence
from dataclasses import asdict, fields

import msgspec
from django.db import DatabaseError, connection
from django.utils import timezone

from games.core import Entry, Json, Seed, get_game
from games.core.record import Forfeit
from games.core.replay import last_state
from playground.live.clock import Clock
from playground.live.kinds import get_turn_kind
from playground.live.models import Game, LogChunk, Seat
from playground.live.state import GameState, Player, shared_entry
from playground.realtime.database import in_database_thread as in_database_thread
from playground.visitors.identity import remember

_CHUNK_ENTRIES = 2000
_JSON_COLUMNS = {field.name for field in Game._meta.fields if "JSON" in field.get_internal_type()}
_APPEND = f'INSERT INTO {LogChunk._meta.db_table} (game_id, "after", entries) VALUES (%s, %s, %s)'


def read_game(game_id: str) -> tuple[Game, list[Entry]]:
    """A game with its seats, and its log up to the same commit. Raises Game.DoesNotExist."""
    game = Game.objects.prefetch_related("seats").get(id=game_id)
    return game, read_log(game, 0, game.seq)


def read_log(game: Game, start: int, stop: int) -> list[Entry]:
    """The entries after step `start`, up to step `stop`."""
    chunks = game.chunks.filter(after__lt=min(stop, game.seq)).order_by("after")
    first = chunks.filter(after__lte=start).values_list("after", flat=True).last() or 0
    stored = chunks.filter(after__gte=first).values_list("entries", flat=True).iterator()
    entries = itertools.chain.from_iterable(stored)
    return [
        shared_entry(*entry) for entry in itertools.islice(entries, start - first, stop - first)
    ]


def players_of(game: Game) -> tuple[Player, ...]:
    names = [field.name for field in fields(Player)]
    return tuple(Player(*(getattr(seat, name) for name in names)) for seat in game.seats.all())


def restore(game: Game, log: Sequence[Entry]) -> GameState:
    """Replay what `read_game` read. This runs no query and no agent."""
    kind, rules = get_turn_kind(game.kind), get_game(game.kind, game.rules_version)
    return GameState(
        id=game.id,
        kind=kind,
        rules=rules,
        settings=game.settings,
        seed=Seed.from_text(game.seed),
        host=game.host_id,
        players=players_of(game),
        state=last_state(rules, game.settings, log),
        seq=len(log),
        practice=game.practice,
        clock=Clock.from_stored(game.clock, has_moves=bool(log)) if game.clock else None,
        paused=game.paused,
        pace=game.pace,
        forfeit=msgspec.convert(game.forfeit, Forfeit | None),
        rematch_id=game.rematch_id,
        command_keys=tuple(game.command_keys),
        room_id=game.room_id,
        sealed=game.sealed,
        held=game.held,
        limits=game.limits,
    )


def commit(old: GameState, new: GameState, entries: Sequence[Entry]) -> None:
    """Call it inside a transaction. Raises DatabaseError."""
    scores = new.scores
    columns = {
        "seq": new.seq,
        "status": new.status.value,
        "actor": new.actor,
        "stuck": new.actor is not None and new.kind.is_stuck(new.state),
        "scores": scores,
        "practice": new.practice,
        "clock": new.clock.stored() if new.clock else None,
        "paused": new.paused,
        "pace": new.pace,
        "forfeit": msgspec.to_builtins(new.forfeit),
        "rematch_id": new.rematch_id,
        **({} if new.practice else {"unaided_scores": scores}),
        **({} if new.command_keys is old.command_keys else {"command_keys": new.command_keys}),
    }
    advance_game(old.id, old.seq, entries, columns)
    for number, (was, player) in enumerate(zip(old.players, new.players, strict=True)):
        if player != was:
            if player.visitor_id:
                remember(player.visitor_id)
            Seat.objects.filter(game_id=old.id, number=number).update(**asdict(player))


def save_clock(game_id: str, seq: int, clock: Clock) -> None:
    """Call it inside a transaction. Raises DatabaseError."""
    advance_game(game_id, seq, [], {"clock": clock.stored()})


def advance_game(game_id: str, after: int, entries: Sequence[Entry], columns: Json) -> None:
    """Append to the log of a game that stands at step `after`. Call it inside a transaction.

    In plain SQL, since the ORM would take longer than all the rest of a move.
    """
    values = [
        json.dumps(value) if name in _JSON_COLUMNS and value is not None else value
        for name, value in columns.items()
    ]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_update(*columns, "updated"), [*values, now, game_id, after])
        if not cursor.rowcount:
            raise DatabaseError(f"game {game_id} is no longer stored at step {after}")
        for start in range(0, len(entries), _CHUNK_ENTRIES):
            chunk = json.dumps(entries[start : start + _CHUNK_ENTRIES])
            cursor.execute(_APPEND, [game_id, after + start, chunk])


@functools.cache
def _update(*columns: str) -> str:
    changes = ", ".join(f'"{name}" = %s' for name in columns)
    return f"UPDATE {Game._meta.db_table} SET {changes} WHERE id = %s AND seq = %s"
