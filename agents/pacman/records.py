"""The records that the search's kernels work on."""

from typing import Any

import msgspec
import numpy as np

from agents.pacman.parameters import MAX_PATH, MAX_PLAYOUT, Parameters
from games.pacman.layout import MAX_PILLS
from games.pacman.records import GHOSTS, WORLD, record_type

Node = Any
Simulation = Any
Search = Any

MAX_TREE = 2048
MAX_TICKS = MAX_PATH + MAX_PLAYOUT

# The rewards, and also the tactics that go after them.
SURVIVAL, PILLS, PREY = range(3)
REWARD_NAMES = ("survival", "pill", "ghost")

# A junction, reached from its parent along one lane. The root is wherever Pac-Man stands.
NODE = record_type(
    np.int64,
    "parent first_child child_count depth direction lane place heading steps length inherits",
    visits=np.float64,
    visits_now=np.float64,  # in this tick, over which ghost rewards are summed
    sums=(np.float64, 3),
    best=(np.float64, 3),
)

# The state of one simulation. `edge` counts the tree's edges that it has entered.
SIMULATION = record_type(
    np.int64,
    "ticks in_tree edge steps_left may_reverse ended events wasted_power ate_power",
    edible_left=(np.int64, 2),  # edible ticks left on eaten ghosts, before and after a power pill
    eaten=(np.int64, 2),
    pills=np.float64,
    corridors=np.float64,
    world=WORLD,
)

_PARAMETERS = record_type(
    np.int64,
    "",
    **{
        name: np.float64 if isinstance(value, float) else np.int64
        for name, value in msgspec.structs.asdict(Parameters()).items()
    },
)

SEARCH = record_type(
    np.int64,
    "size tactic edible_total only_power_left "
    "path_depth reached fatal ticks_simulated keeps_trail tree_ticks",
    parameters=_PARAMETERS,
    start=SIMULATION,
    run=SIMULATION,
    checkpoint=SIMULATION,
    rewards=(np.float64, 3),
    corridor_worth=(np.float64, MAX_PILLS + 1),  # by the number of pills
    path=(np.int64, MAX_PATH + 2),
    tree=(NODE, MAX_TREE),
    old_tree=(NODE, MAX_TREE),
    trail=(np.int16, (MAX_TICKS + 1, 1 + 2 * GHOSTS)),  # her node, then each ghost's and its state
)
