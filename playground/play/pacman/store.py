"""Reads and writes games of Pac-Man. `seq` counts ticks, and the log holds packed inputs."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from agents.pacman.parameters import Parameters
from games.core import Entry
from games.core.ticks import pack_inputs
from playground.common.errors import Refusal
from playground.live.models import Game, Seat, Status
from playground.live.state import Player
from playground.live.store import advance_game, players_of
from playground.play.pacman.models import Tuning
from playground.play.pacman.scores import enter_score

if TYPE_CHECKING:
    from games.pacman.state import State


class Stored(NamedTuple):
    game: Game
    player: Player
    log: list[Entry]
    tuning: Tuning | None


def read(game_id: str) -> Stored:
    game = Game.objects.filter(id=game_id, kind="pacman").prefetch_related("seats").first()
    if game is None:
        raise Refusal("unknown_game")
    tuning = Tuning.objects.filter(game=game).first()
    return Stored(game, players_of(game)[0], read_log(game), tuning)


def read_log(game: Game) -> list[Entry]:
    chunks = game.chunks.filter(after__lt=game.seq).order_by("after")
    entries = itertools.chain.from_iterable(chunks.values_list("entries", flat=True))
    return list(itertools.starmap(Entry, entries))


def append(game_id: str, inputs: Sequence[str], state: "State") -> None:
    """Store the inputs that led to `state`. Call it inside a transaction."""
    status = Status.FINISHED if state.is_over else Status.PLAYING
    columns = {"seq": state.tick, "scores": [state.score], "status": status.value}
    advance_game(game_id, state.tick - len(inputs), pack_inputs(inputs), columns)
    if state.is_over:
        enter_score(game_id)


@transaction.atomic
def save_fields(game_id: str, changes: dict[str, Any]) -> None:
    Game.objects.filter(id=game_id).update(**changes, updated=timezone.now())
    if changes.get("status") == Status.FINISHED:
        enter_score(game_id)


def save_tuning(game_id: str, milliseconds: float, parameters: Parameters) -> None:
    values = {"milliseconds": milliseconds, "parameters": msgspec.structs.asdict(parameters)}
    Tuning.objects.update_or_create(game_id=game_id, defaults=values)


def save_name(game_id: str, name: str) -> None:
    Seat.objects.filter(game_id=game_id).update(name=name)
