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
FAULT_KINDS = (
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
    """The kinds are shuffled anew for each ten faults, so that every kind comes up."""
    rng, order = random.Random(seed), list[str]()
    possible = [kind for kind in FAULT_KINDS if kind in kinds]
    while len(order) < count:
        order += rng.sample(possible, len(possible))
    parts = [Part(*activity, []) for activity in rng.sample(ACTIVITIES, len(ACTIVITIES))]
    for number, kind in enumerate(order[:count]):
        fault = Fault(kind, rng.uniform(0.1, 2), rng.getrandbits(32))
        parts[number * len(parts) // count].faults.append(fault)
    return parts
