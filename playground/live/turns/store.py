"""Turns a game's rows into a TurnState, and a new TurnState into rows."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from games.core import Entry, Json, Seed, get_game
from playground.cluster.store import Statement
from playground.live.clock import Clock
from playground.live.creation import create_game
from playground.live.descriptor import get_turn_descriptor
from playground.live.digests import replayed
from playground.live.models import Game
from playground.live.store import append_statements, game_statements, state_fields, write_game
from playground.live.turns.state import TurnState, standing_of


def restore(game: Game, log: Sequence[Entry]) -> TurnState:
    """Replay what `read_game` has read. This runs no query and no agent. Raises Refusal."""
    state = replayed(game, log)
    descriptor, rules = get_turn_descriptor(game.kind), get_game(game.kind, game.rules_version)
    return TurnState(
        **state_fields(game),
        descriptor=descriptor,
        rules=rules,
        settings=game.settings,
        seed=Seed.from_text(game.seed),
        state=state,
        standing=standing_of(rules, state),
        last=log[-1] if log else None,
        digest=game.digest,
        seq=len(log),
        clock=Clock.from_stored(game.clock, has_moves=bool(log)) if game.clock else None,
        rematch_id=game.rematch_id,
        limits=game.limits,
    )


def write(old: TurnState, new: TurnState, entries: Sequence[Entry]) -> None:
    """Call it inside a transaction. Raises DatabaseError."""
    write_game(old, new, statements(old, new, entries))


def statements(old: TurnState, new: TurnState, entries: Sequence[Entry]) -> list[Statement]:
    """All of a change that leaves the seats as they are, such as a move."""
    scores, actor = new.scores, new.actor
    columns: Json = {
        "seq": new.seq,
        "status": new.status.value,
        "actor": actor,
        "stuck": actor is not None and new.descriptor.is_stuck(new.state),
        "scores": scores,
    }
    if new.digest:
        columns["digest"] = new.digest
    if new.clock:
        columns["clock"] = new.clock.stored()
    if new.rematch_id != old.rematch_id:
        columns["rematch_id"] = new.rematch_id
    if not new.practice:
        columns["unaided_scores"] = scores
    return game_statements(old, new, old.seq, entries, columns)


@transaction.atomic
def write_with_rematch(old: TurnState, new: TurnState) -> None:
    """Opens the game that `new.rematch_id` names. Raises Refusal."""
    players = [replace(player, wants_rematch=False, stand_in="") for player in new.players]
    if new.descriptor.rematch_changes_seats:
        players.reverse()
    clock = new.clock and Clock.new(new.clock.bank, new.clock.delay, len(players))
    name = new.descriptor.name
    create_game(
        name, new.settings, new.host, players, clock=clock, pace=new.pace, id=new.rematch_id
    )
    write(old, new, [])


def clock_statements(game: TurnState, clock: Clock) -> list[Statement]:
    return append_statements(game.id, game.seq, [], {"clock": clock.stored()})
