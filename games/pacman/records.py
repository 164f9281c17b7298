"""The records that kernels work on. A kernel gets a pointer to one, so calls are cheap."""

from typing import Any

import numpy as np

from games.pacman.layout import MAX_JUNCTIONS, MAX_NODES, MAX_PILLS

# Their fields are attributes in kernels, and keys in Python.
Actor = Any
Maze = Any
World = Any
RecordArray = Any

TICKS_A_SECOND = 25
ARCADE_TICKS = 2 * 3600 * TICKS_A_SECOND
"""The arcade has no clock, but a stored game must stay quick to replay."""

GHOSTS = 4
BLINKY, PINKY, INKY, SUE = range(GHOSTS)
CONTACT = 2
PILL_WORDS = MAX_PILLS // 64

STEP = 80
"""An actor adds its speed, in percent, to its progress each tick, and this much buys a step."""

ATE_PILL, ATE_POWER, ATE_GHOST, ATE_FRUIT, REVERSED, EXTRA_LIFE, DIED, CLEARED = (
    1 << bit for bit in range(8)
)
RANDOM, STARTER, AGGRESSIVE, LEGACY, LEGACY2, PINCER, CLASSIC, MS, EAGER = range(9)


def record_type(kind: Any, names: str, **others: Any) -> np.dtype[np.void]:
    """The fields in `names` are of one kind. Each other one is a type, or a type and a shape."""
    fields: list[Any] = [(name, kind) for name in names.split()]
    fields += [
        (name, *form) if isinstance(form, tuple) else (name, form) for name, form in others.items()
    ]
    return np.dtype(fields, align=True)


def new_record(kind: np.dtype[np.void]) -> Any:
    return np.zeros(1, kind)[0]


def array_of(record: Any) -> RecordArray:
    """The array that holds just this record. Numba takes it from Python thirty times faster."""
    return record.base


NODE = record_type(
    np.int16,
    "x y exits junction pill in_tunnel",  # exits has a bit per direction; -1 is none of the others
    neighbour=(np.int16, 4),
    lane=(np.int16, 4),
    remaining=(np.int16, 4),  # steps to the next junction
)

# A corridor in one direction. Lane n ^ 1 is the same corridor in the other.
LANE = record_type(
    np.int64,
    "end heading length pill_count power_pill power_steps",
    pills=(np.int64, PILL_WORDS),
)

MAZE = record_type(
    np.int64,
    "node_count lane_count start door width height pill_count power_count mouth_count",
    nodes=(NODE, MAX_NODES),
    lanes=(LANE, 4 * MAX_JUNCTIONS),
    pill_node=(np.int16, MAX_PILLS),  # power pills come first
    mouths=(np.int16, MAX_NODES),  # where tunnels cross the edge
    retreats=(np.int16, GHOSTS),
    distance=(np.int16, (MAX_NODES, MAX_NODES)),
    route=(np.int16, (4 * MAX_JUNCTIONS, MAX_JUNCTIONS)),  # from a lane's end, never reversing
)

# Pac-Man, a ghost or the fruit.
# The heading is the direction of the last step, or NOWHERE for a ghost that has made none.
ACTOR = record_type(np.int64, "node heading progress lair edible eyes turning order takes_front")

# All that changes during a game.
WORLD = record_type(
    np.int64,
    "arcade team reverses_at_random tick level level_tick mode_tick freeze score lives "
    "had_extra_life over events edible_ticks ghost_points ghosts_eaten pills_left "
    "fruit_points fruit_ticks",
    ghost_randomness=np.float64,
    random=np.uint64,
    pills=(np.int64, PILL_WORDS),
    pacman=ACTOR,
    fruit=ACTOR,
    ghosts=(ACTOR, GHOSTS),
)
