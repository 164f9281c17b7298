"""Which fault comes when. All of it follows from the seed."""

import random
from collections.abc import Collection
from typing import NamedTuple

ACTIVITIES = (
    ("free", "backgammon"),
    ("same", "2048"),
    ("tournament", "backgammon"),
    ("free", "pacman"),
    ("poll", "backgammon"),
    ("free", "2048"),
)
DECK = (
    "kill_server",
    "kill_server",
    "freeze_server",
    "kill_worker",
    "restart_redis",
    "restart_postgres",
    "cut_sockets",
    "cut_sockets",
    "stall_sockets",
    "fill_disk",
)


class Fault(NamedTuple):
    """`seed` decides whom it hits, and for how long."""

    kind: str
    after_seconds: float
    seed: int


class Part(NamedTuple):
    format: str
    game: str
    faults: list[Fault]


def plan_lesson(count: int, seed: int, kinds: Collection[str]) -> list[Part]:
    """Faults are dealt from shuffled decks, so that ten in a row hold every kind."""
    luck, dealt = random.Random(seed), list[str]()
    deck = [kind for kind in DECK if kind in kinds]
    while len(dealt) < count:
        dealt += luck.sample(deck, len(deck))
    parts = [Part(*activity, []) for activity in luck.sample(ACTIVITIES, len(ACTIVITIES))]
    for number, kind in enumerate(dealt[:count]):
        fault = Fault(kind, luck.uniform(0.1, 2), luck.getrandbits(32))
        parts[number * len(parts) // count].faults.append(fault)
    return parts
