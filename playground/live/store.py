"""Reads and writes the rows of stored games, for games of turns and of ticks."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.db import connection
from django.utils import timezone

from games.core import Entry, Json
from games.core.record import Forfeit
from games.core.ticks import unpack_inputs
from playground.cluster.store import Statement
from playground.common.errors import Refusal
from playground.live.models import Game, LogChunk, Seat, Status
from playground.live.state import GameState, Player
from playground.realtime.database import write_rows
from playground.visitors.identity import remember

_CHUNK_ENTRIES = 2000
_JSON_COLUMNS = {field.name for field in Game._meta.fields if "JSON" in field.get_internal_type()}
_APPEND = f'INSERT INTO {LogChunk._meta.db_table} (game_id, "after", entries) VALUES (%s, %s, %s)'

# A long game repeats few entries, so sharing them keeps its log to a pointer a step.
shared_entry = functools.lru_cache(maxsize=4096)(Entry)


def read_game(game_id: str) -> tuple[Game, list[Entry]]:
    """A game with its seats, and its log up to the same commit. Raises Refusal."""
    game = Game.objects.filter(id=game_id).prefetch_related("seats").first()
    if game is None:
        raise Refusal("unknown_game")
    return game, list(_entries_from(game, 0, game.seq))


def read_log(game: Game, start: int, stop: int, *, of_ticks: bool = False) -> list[Entry]:
    """The entries after step `start`, up to step `stop`. Packed ticks come as one entry each."""
    earlier = game.chunks.filter(after__lte=start).order_by("after")
    first = earlier.values_list("after", flat=True).last() or 0
    entries = _entries_from(game, first, stop)
    if of_ticks:
        entries = (shared_entry(0, each) for each in unpack_inputs(entries))
    return list(itertools.islice(entries, start - first, stop - first))


def _entries_from(game: Game, first: int, stop: int) -> Iterator[Entry]:
    chunks = game.chunks.filter(after__gte=first, after__lt=min(stop, game.seq)).order_by("after")
    stored = chunks.values_list("entries", flat=True).iterator()
    return itertools.starmap(shared_entry, itertools.chain.from_iterable(stored))


def players_of(game: Game) -> tuple[Player, ...]:
    names = Player.__struct_fields__
    return tuple(Player(*(getattr(seat, name) for name in names)) for seat in game.seats.all())


def forfeit_of(game: Game) -> Forfeit | None:
    forfeit: Forfeit | None = msgspec.convert(game.forfeit, Forfeit | None)
    return forfeit


def state_fields(game: Game) -> dict[str, Any]:
    """The fields of GameState, from what `read_game` has read."""
    return {
        "id": game.id,
        "host": game.host_id,
        "players": players_of(game),
        "paused": game.paused,
        "pace": game.pace,
        "practice": game.practice,
        "forfeit": forfeit_of(game),
        "command_keys": tuple(game.command_keys),
        "room_id": game.room_id,
        "sealed": game.sealed,
        "held": game.held,
    }


def game_statements(
    old: GameState, new: GameState, after: int, entries: Sequence[Entry], columns: Json
) -> list[Statement]:
    """`append_statements`, which also store the fields in which `new` differs from `old`.

    They leave out the seats, which `write_game` stores.
    """
    columns["paused"] = new.paused  # `old` may have been paused without a write.
    for name in ("pace", "practice", "forfeit", "command_keys"):
        if (value := getattr(new, name)) is not getattr(old, name):
            columns[name] = value
    return append_statements(old.id, after, entries, columns)


def write_game(old: GameState, new: GameState, statements: list[Statement]) -> None:
    """Store `game_statements` and the seats. Call it inside a transaction. Raises DatabaseError."""
    write_rows(statements)
    if new.players is old.players:
        return
    for number, (was, player) in enumerate(zip(old.players, new.players, strict=True)):
        if player != was:
            if player.visitor_id:
                remember(player.visitor_id)
            seat = Seat.objects.filter(game_id=old.id, number=number)
            seat.update(**msgspec.structs.asdict(player))


def append_statements(
    game_id: str, after: int, entries: Sequence[Entry], columns: Json
) -> list[Statement]:
    """SQL that appends to a game's log and sets `columns`. It fails unless `seq` is `after`.

    In plain SQL, since the ORM would take longer than all the rest of a move.
    """
    values = [
        _json(value) if name in _JSON_COLUMNS and value is not None else value
        for name, value in columns.items()
    ]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    statements: list[Statement] = [(_update(*columns, "updated"), [*values, now, game_id, after])]
    for start in range(0, len(entries), _CHUNK_ENTRIES):
        chunk = _json(entries[start : start + _CHUNK_ENTRIES])
        statements.append((_APPEND, [game_id, after + start, chunk]))
    return statements


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@functools.cache
def _update(*columns: str) -> str:
    changes = ", ".join(f'"{name}" = %s' for name in columns)
    return f"UPDATE {Game._meta.db_table} SET {changes} WHERE id = %s AND seq = %s"


def stop_unloaded(game_id: str) -> Json:
    """Ends a game whose rules are missing, unless it is over. Gives its result as a room's."""
    games = Game.objects.filter(id=game_id)
    forfeit = msgspec.to_builtins(Forfeit(0, "stopped"))
    unfinished = games.exclude(status=Status.FINISHED)
    unfinished.update(forfeit=forfeit, status=Status.FINISHED, actor=None, paused="")
    game = games.get()
    scores, ended = game.scores, forfeit_of(game)
    if ended:
        return {"scores": scores, "winner": ended.winner(len(scores)), "forfeit": ended.reason}
    winner = scores.index(max(scores)) if len(set(scores)) == 2 else None
    return {"scores": scores, "winner": winner, "forfeit": None}
