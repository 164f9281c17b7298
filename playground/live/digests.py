"""Notices when a stored game would replay differently, because its game's file has changed.

A game stores the fingerprint of its rules, and a digest of every position that it has passed.
Only one-file games have these. Any other game gives a changed rule a new version.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from games.core import Entry, InputError, get_game
from games.core.replay import last_state, replay
from playground.common.errors import Refusal
from playground.live.descriptor import (
    GameDescriptor,
    MissingGame,
    TurnDescriptor,
    all_descriptors,
    get_descriptor,
)
from playground.live.models import Game, Status
from playground.live.store import read_log


def extended(digest: str, position: bytes) -> str:
    return hashlib.sha256(digest.encode() + position).hexdigest()[:16] if position else ""


def descriptor_of(game: Game) -> GameDescriptor:
    """A finished game outlasts a change of its file, as long as its digest still agrees."""
    return get_descriptor(game.kind, None if game.status == Status.FINISHED else game.fingerprint)


def replayed(game: Game, log: Sequence[Entry]) -> Any:
    """The state after the log. Raises Refusal if today's rules do not lead there as they did."""
    descriptor = descriptor_of(game)
    if isinstance(descriptor, MissingGame):
        raise descriptor.refusal()
    if not isinstance(descriptor, TurnDescriptor):
        raise Refusal("unknown_game")
    try:
        rules, digest = get_game(game.kind, game.rules_version), ""
        state = rules.start(game.settings)
        if not game.fingerprint and not descriptor.fingerprint:
            return last_state(rules, game.settings, log)
        states = replay(rules, state, log)
        for _entry in log:
            with descriptor.guarded():
                state = next(states)
                digest = extended(digest, descriptor.position(state))
    except InputError:
        if not game.fingerprint:
            raise
        digest = "none"
    if digest != game.digest:
        raise MissingGame(game.kind, is_changed=True).refusal()
    return state


def check_available(game: Game) -> None:
    """Before anything of a stored game is shown. Raises Refusal."""
    if game.fingerprint or not get_descriptor(game.kind).is_available:
        replayed(game, read_log(game, 0, game.seq))


def with_known_rules() -> Q:
    """The games whose rules this server has."""
    known = (Q(kind=each.name, fingerprint=each.fingerprint) for each in all_descriptors())
    return Q(*known, _connector=Q.OR)
