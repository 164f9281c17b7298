"""Reads and writes stored games."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict, fields

import msgspec

from games.core import Entry, Seed, get_game
from games.core.record import Forfeit
from games.core.replay import last_state
from playground.live.clock import Clock
from playground.live.database import advance_game
from playground.live.database import in_database_thread as in_database_thread
from playground.live.kinds import get_turn_kind
from playground.live.models import Game, Seat
from playground.live.sitting import Player, Sitting, shared_entry
from playground.live.visitors import remember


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


def restore(game: Game, log: Sequence[Entry]) -> Sitting:
    """Replay what `read_game` read. This runs no query and no agent."""
    kind, rules = get_turn_kind(game.kind), get_game(game.kind, game.rules_version)
    return Sitting(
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
        overseer=game.overseer,
        sealed=game.sealed,
        held=game.held,
        limits=game.limits,
    )


def commit(old: Sitting, new: Sitting, entries: Sequence[Entry]) -> None:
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
