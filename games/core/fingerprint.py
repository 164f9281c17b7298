"""A short text that changes with what a game's rules do, and not with how its file is written.

It is a hash of seeded random games. A change that none of them meets goes unnoticed here, so
whoever replays a log must still hold it to its stored result.
"""

import hashlib
import random
from collections.abc import Iterator
from typing import Any

from games.core.contract import MAX_CALL_SECONDS
from games.core.protocols import CHANCE, TurnGame
from games.core.time_limit import time_limit

# Stored fingerprints depend on everything in this file.
_GAMES, _STEPS = 300, 3000


def fingerprint(game: TurnGame[Any]) -> str:
    digest, luck = hashlib.sha256(), random.Random(0)
    facts = (fact for _ in range(_GAMES) for fact in _random_game(game, luck))
    for _ in range(_STEPS):
        with time_limit(MAX_CALL_SECONDS):
            fact = next(facts, None)
        if fact is None:
            break
        digest.update(ascii(fact).encode())
    return digest.hexdigest()[:16]


def _random_game(game: TurnGame[Any], luck: random.Random) -> Iterator[object]:
    state = game.start({})
    while (actor := game.actor(state)) is not None:
        if actor == CHANCE:
            outcomes = [(str(each), int(weight)) for each, weight in game.chance_outcomes(state)]
            actions = [action for action, _ in outcomes]
            yield outcomes, [str(part) for part in game.chance_key(state)]
        else:
            actions = sorted(map(str, game.legal_actions(state)))
            yield actor, actions, game.scores(state)
        # Only `random()` is promised to repeat in later versions of Python.
        state = game.apply(state, actions[int(luck.random() * len(actions))])
    outcome = game.outcome(state)
    yield (outcome.scores, outcome.winner) if outcome else ()
