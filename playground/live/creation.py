"""Opens new games. Chance first acts when someone opens the game."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from msgspec.structs import asdict

from games.core import Json, Seed
from games.core.phrases import Phrase
from games.core.registry import current_rules_version
from playground.common.errors import Refusal
from playground.live.clock import Clock
from playground.live.descriptor import MissingGame, get_descriptor
from playground.live.models import Game, Seat, Status
from playground.live.state import Player
from playground.visitors.identity import lock_visitor, remember
from playground.visitors.shares import FairRate, Rate

MAX_GAMES_EACH = 20_000
MAX_UNFINISHED_EACH = 1000
"""Of the games that a visitor has started outside rooms."""

_creations = FairRate("creations", each=Rate(1, burst=60), together=Rate(20, burst=1000))


def admit_host(host: str) -> None:
    """Call before storing anything new in a visitor's name."""
    _creations.admit(host)
    remember(host)


@transaction.atomic
def create_game(
    game_name: str,
    settings: Json,
    host: str,
    players: Sequence[Player],
    *,
    typed_seed: Seed | None = None,
    clock: Clock | None = None,
    **fields: Any,
) -> Game:
    """`settings` must be valid and complete. `fields` are those of Game.

    A typed seed makes a practice game.
    """
    admit_host(host)
    _require_space(host)
    fields["practice"] = typed_seed is not None
    return store_game(
        game_name, settings, host, players, typed_seed or Seed.random(), clock, **fields
    )


def store_game(
    game_name: str,
    settings: Json,
    host: str,
    players: Sequence[Player],
    seed: Seed,
    clock: Clock | None = None,
    **fields: Any,
) -> Game:
    """Without limits on the rate, for a room."""
    if isinstance(descriptor := get_descriptor(game_name), MissingGame):
        raise descriptor.refusal()
    game = Game.objects.create(
        kind=game_name,
        rules_version=current_rules_version(game_name),
        fingerprint=descriptor.fingerprint,
        settings=settings,
        seed=seed.hex,
        host_id=host,
        clock=clock.stored() if clock else None,
        status=Status.WAITING if any(player.is_open for player in players) else Status.PLAYING,
        scores=[0] * len(players),
        **fields,
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=number, **asdict(player)) for number, player in enumerate(players)
    )
    return game


def _require_space(host: str) -> None:
    lock_visitor(host)
    # Not in the WHERE clause, where SQLite might pick the index of all games outside rooms.
    own = Q(room_id="")
    counts = Game.objects.filter(host_id=host).aggregate(
        stored=Count("id", filter=own),
        unfinished=Count("id", filter=own & ~Q(status=Status.FINISHED)),
    )
    if counts["unfinished"] >= MAX_UNFINISHED_EACH:
        sentence = Phrase(
            "You have %d unfinished games. Finish some under My games, or give them up.",
            MAX_UNFINISHED_EACH,
        )
        raise Refusal("full", sentence)
    if counts["stored"] >= MAX_GAMES_EACH:
        sentence = Phrase(
            "You have %d games, and no more are kept. To start afresh, note the recovery code "
            "under My games and delete this site’s cookies.",
            MAX_GAMES_EACH,
        )
        raise Refusal("full", sentence)
