"""Opens new games. Chance first acts when someone comes to the table."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction

from games.core import Json, Seed
from games.core.registry import current_rules_version
from playground.live.clock import Clock
from playground.live.errors import Refusal
from playground.live.models import Game, Seat, Status
from playground.live.rates import RateLimit
from playground.live.sitting import Player
from playground.live.visitors import remember

_per_visitor = RateLimit(per_second=1, burst=60)
# Cookies cost nothing to drop, so the whole site has a limit too.
_per_site = RateLimit(per_second=20, burst=1000)


def admit_host(host: str) -> None:
    """Call before storing anything new in a visitor's name."""
    if not (_per_visitor.allow(host) and _per_site.allow()):
        raise Refusal("rate")
    remember(host)


@transaction.atomic
def create_game(
    kind: str,
    settings: Json,
    host: str,
    players: Sequence[Player],
    *,
    typed_seed: Seed | None = None,
    clock: Clock | None = None,
    pace: float = 0.0,
) -> Game:
    """`settings` must be valid and complete. A typed seed makes a practice game."""
    admit_host(host)
    fields = {"practice": typed_seed is not None, "pace": pace}
    return store_game(kind, settings, host, players, typed_seed or Seed.random(), clock, **fields)


def store_game(
    kind: str,
    settings: Json,
    host: str,
    players: Sequence[Player],
    seed: Seed,
    clock: Clock | None = None,
    **fields: Any,
) -> Game:
    """Without limits on the rate, for a room. `fields` are those of Game."""
    game = Game.objects.create(
        kind=kind,
        rules_version=current_rules_version(kind),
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
