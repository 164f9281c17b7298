"""Real-time Monte-Carlo tree search for Ms. Pac-Man, after Pepels, Winands and Lanctot (2014).

A node of the tree is a junction, and an edge the corridor that leads there. Ghosts are not in the
tree: each simulation moves them anew. At each tick, `TreeSearch.decide` does this:

1. `start_search` picks the tactic, which is the reward to go after: survival, pills or ghosts.
2. `run_simulations` repeats four steps. It selects a path by UCB, and expands its last node. It
   plays along that path and on by rules of thumb (`kernels/simulation`). It backs up the rewards.
3. `best_child` chooses the move: the most rewarding one among those that are safe enough.
"""

import math
import time
from collections.abc import Iterator

import msgspec
import numpy as np

from agents.core import Budget, Candidate, Decision
from agents.pacman.kernels import copy_record, inlined, inner, kernel
from agents.pacman.kernels.playout import has_pills, nearest_pill, nearest_prey
from agents.pacman.kernels.simulation import count_edible, simulate
from agents.pacman.parameters import Parameters
from agents.pacman.records import (
    MAX_TREE,
    PILLS,
    PREY,
    REWARD_NAMES,
    SEARCH,
    SURVIVAL,
    Node,
    Search,
)
from games.core import Json
from games.core.kernels import int64
from games.pacman.kernels.arcade import coming_speed
from games.pacman.kernels.paths import distance, random_below
from games.pacman.layout import INPUTS
from games.pacman.records import (
    ATE_GHOST,
    ATE_POWER,
    CLEARED,
    DIED,
    EAGER,
    PINCER,
    REVERSED,
    STEP,
    Maze,
    RecordArray,
    World,
    array_of,
    new_record,
)
from games.pacman.state import State
from games.pacman.tables import tables_of

DEFAULT_SIMULATIONS = 500

_TREE_OUTDATED_BY = DIED | CLEARED | ATE_GHOST | ATE_POWER | REVERSED
_FIRST_BATCH = 8

_TRUSTED_SHARE = 0.9


class TreeSearch:
    """Keeps its tree from one tick to the next, so one instance follows one game."""

    def __init__(self, seed: int = 0, parameters: Parameters | None = None) -> None:
        self.search: Search = new_record(SEARCH)
        random = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]
        self.search["start"]["world"]["random"] = random
        self._tree = self.search["tree"]
        self._seen: State | None = None
        self._in_danger = False
        self.configure(parameters or Parameters())

    def configure(self, parameters: Parameters) -> None:
        self.parameters, self._seen = parameters, None
        write_parameters(self.search, parameters)

    def decide(self, state: State, budget: Budget) -> Decision:
        """`positions` counts simulations."""
        started = time.perf_counter()
        world, maze = state.record(), tables_of(state.layout)
        searches, mazes = array_of(self.search), array_of(maze)
        start_search(searches, mazes, array_of(world), self._in_danger, self._follows(state))
        self._seen, simulations = state, 0
        for batch in _batches(budget, started):
            run_simulations(searches, mazes, batch)
            simulations += batch
        options = self._tree[1 : 1 + self._tree[0]["child_count"]]
        best = options["best"].tolist()
        self._in_danger = max(each[SURVIVAL] for each in best) < self.parameters.survival_threshold
        chosen = best_child(searches, mazes, 0)
        tactic = int(self.search["tactic"])
        candidates = [
            Candidate(INPUTS[direction], value_for(tactic, values), 1, named(values))
            for direction, values in zip(options["direction"].tolist(), best, strict=True)
        ]
        return Decision(
            action=INPUTS[self._input_for(world, maze, chosen)],
            candidates=tuple(sorted(candidates, key=lambda each: -each.value)),
            depth=int(self._tree["depth"][: self.search["size"]].max()),
            positions=simulations,
            seconds=time.perf_counter() - started,
            details={"tactic": REWARD_NAMES[tactic]},
        )

    def _follows(self, state: State) -> bool:
        """Whether the last tree is about the tick before this one, and still holds."""
        seen = self._seen
        if not self.parameters.reuse or seen is None or state.events & _TREE_OUTDATED_BY:
            return False
        return seen.tick + 1 == state.tick and seen.settings is state.settings

    def _input_for(self, world: World, maze: Maze, chosen: int) -> int:
        """With two steps in this tick and a junction after the first, the turn there is due."""
        node = self._tree[chosen]
        direction = int(node["direction"])
        hurries = world["pacman"]["progress"] + coming_speed(array_of(world)) >= 2 * STEP
        if not (hurries and node["steps"] == 1 and node["child_count"]):
            return direction
        turn = int(
            self._tree[best_child(array_of(self.search), array_of(maze), chosen)]["direction"]
        )
        keeps_first_step = direction == world["pacman"]["heading"] and (
            maze["nodes"][world["pacman"]["node"]]["neighbour"][turn] < 0
        )
        return turn if keeps_first_step else direction


def write_parameters(search: Search, parameters: Parameters) -> None:
    for name, value in msgspec.structs.asdict(parameters).items():
        search["parameters"][name] = value
    worth = search["corridor_worth"]
    worth[:] = np.arange(len(worth)) ** parameters.corridor_exponent


def value_for(tactic: int, values: list[float]) -> float:
    return values[SURVIVAL] * (1 if tactic == SURVIVAL else values[tactic])


def named(values: list[float]) -> Json:
    return dict(zip(REWARD_NAMES, values, strict=True))


def _batches(budget: Budget, started: float) -> Iterator[int]:
    """Kernels cannot see the clock, so each batch is sized to take half the time that is left."""
    if budget.seconds is None:
        yield budget.simulations or DEFAULT_SIMULATIONS
        return
    most, done, batch = budget.simulations or 1 << 40, 0, _FIRST_BATCH
    first_at = time.perf_counter()
    while (batch := min(batch, most - done)) > 0:
        yield batch
        done, now = done + batch, time.perf_counter()
        fitting = (started + budget.seconds - now) * done / (now - first_at + 1e-9)
        batch = int(min(fitting / 2 if fitting > 2 * _FIRST_BATCH else fitting, 8 * done))


@kernel
def start_search(
    searches: RecordArray, mazes: RecordArray, worlds: RecordArray, in_danger: bool, reuses: bool
) -> None:
    """Choose the tactic, make the root, and take over what the last tick's tree found."""
    search, maze, world = searches[0], mazes[0], worlds[0]
    _set_start(search, maze, world)
    search.tactic = _tactic(search, maze, in_danger)
    # Ghost rewards are relative to one tick's edible time, so a hunt has nothing to inherit.
    reuses = reuses and search.tactic != PREY
    for index in range(search.size if reuses else 0):
        copy_record(search.old_tree[index], search.tree[index])
    root = search.tree[0]
    _clear(root)
    root.place, root.heading, search.size = world.pacman.node, world.pacman.heading, 1
    _expand(search, maze, int64(0))
    if reuses:
        _inherit(search, maze)


@inlined
def _set_start(search: Search, maze: Maze, world: World) -> None:
    """The search knows neither the real team nor the game's random numbers."""
    start, random = search.start, search.start.world.random
    copy_record(start.world, world)
    start.world.random, start.world.reverses_at_random = random, False
    start.world.team = PINCER if search.parameters.ghost_rules else EAGER
    start.world.ghost_randomness = search.parameters.ghost_randomness
    start.in_tree = start.may_reverse = True
    search.edible_total = count_edible(world) * world.edible_ticks
    search.only_power_left = True
    for lane in range(maze.lane_count):
        if has_pills(world, maze, lane):
            search.only_power_left = False


@inlined
def _tactic(search: Search, maze: Maze, in_danger: bool) -> int:
    if not (search.parameters.tactics and search.parameters.three_rewards):
        return PILLS
    if in_danger:
        return SURVIVAL
    return PREY if nearest_prey(search.start.world, maze) >= 0 else PILLS


@inlined
def _inherit(search: Search, maze: Maze) -> None:
    root = search.tree[0]
    for index in range(1, 1 + root.child_count):
        search.tree[index].inherits = _predecessor(search, search.tree[index])
    index = 1
    while index < search.size:
        if search.tree[index].inherits >= 0:
            _inherit_node(search, maze, index)
        index += 1
    for index in range(1, 1 + root.child_count):
        _add_statistics(root, search.tree[index], 1.0)
    for index in range(search.size - 1, -1, -1):
        _update_values(search, search.tree[index])


@inlined
def _predecessor(search: Search, child: Node) -> int:
    """The old node for the same corridor: beside the old root, or past a junction just reached."""
    old_root = search.old_tree[0]
    for index in range(1, 1 + old_root.child_count):
        if search.old_tree[index].lane == child.lane:
            return index
    for index in range(1, 1 + old_root.child_count):
        near = search.old_tree[index]
        for further in range(near.first_child, near.first_child + near.child_count):
            if near.steps <= 2 and search.old_tree[further].lane == child.lane:
                return further
    return -1


@inlined
def _inherit_node(search: Search, maze: Maze, index: int) -> None:
    node = search.tree[index]
    old, decay = search.old_tree[node.inherits], search.parameters.decay
    _add_statistics(node, old, decay)
    if old.child_count and _may_expand(search, node):
        _expand(search, maze, index)
    for old_child in range(old.first_child, old.first_child + old.child_count):
        for child in range(node.first_child, node.first_child + node.child_count):
            if search.tree[child].direction == search.old_tree[old_child].direction:
                search.tree[child].inherits = old_child


@inlined
def _add_statistics(node: Node, other: Node, factor: float) -> None:
    node.visits += factor * other.visits
    for reward in (SURVIVAL, PILLS):
        node.sums[reward] += factor * other.sums[reward]


@kernel
def run_simulations(searches: RecordArray, mazes: RecordArray, count: int) -> None:
    search, maze = searches[0], mazes[0]
    for _ in range(count):
        _select(search, maze)
        simulate(search, maze)
        _back_up(search)


@inlined
def _value_of(node: Node, tactic: int) -> float:
    survival: float = node.best[SURVIVAL]
    return survival if tactic == SURVIVAL else survival * node.best[tactic]


@kernel
def uncertainty(parent_visits: float, visits: float) -> float:
    """UCB's bonus, before it is weighed by the exploration constant."""
    return math.sqrt(math.log(max(parent_visits, visits)) / visits)


@inlined
def _select(search: Search, maze: Maze) -> None:
    index = depth = 0
    while True:
        node = search.tree[index]
        if node.child_count == 0 and node.visits > 0 and _may_expand(search, node):
            _expand(search, maze, index)
        if node.child_count == 0:
            break
        index = _choose_child(search, node)
        depth += 1
        search.path[depth] = index
    search.path_depth = depth


@inlined
def _choose_child(search: Search, node: Node) -> int:
    chosen, highest = int64(node.first_child), -1.0
    for index in range(node.first_child, node.first_child + node.child_count):
        if search.tree[index].visits < search.parameters.min_visits:
            return int64(node.first_child) + random_below(search.start.world, node.child_count)
    for index in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[index]
        bonus = search.parameters.exploration * uncertainty(node.visits, child.visits)
        if _value_of(child, search.tactic) + bonus > highest:
            chosen, highest = index, _value_of(child, search.tactic) + bonus
    return chosen


@inlined
def _may_expand(search: Search, node: Node) -> bool:
    limits = search.parameters
    within = (
        node.length <= limits.path_limit if limits.distance_limit else node.depth < limits.depth
    )
    return bool(within and search.size + 4 <= MAX_TREE)


@inner
def _expand(search: Search, maze: Maze, index: int) -> None:
    """Add a child for each corridor. Only the root may reverse."""
    node = search.tree[index]
    node.first_child = search.size
    for direction in range(4):
        lane = maze.nodes[node.place].lane[direction]
        if lane < 0 or (index > 0 and direction == node.heading ^ 2):
            continue
        child = search.tree[search.size]
        _clear(child)
        child.parent, child.depth = index, node.depth + 1
        child.direction, child.lane = direction, lane
        child.place, child.heading = maze.lanes[lane].end, maze.lanes[lane].heading
        child.steps = maze.nodes[node.place].remaining[direction]
        child.length = node.length + child.steps
        search.size += 1
    node.child_count = search.size - node.first_child


@inner
def _clear(node: Node) -> None:
    node.child_count = node.first_child = node.depth = node.length = node.steps = 0
    node.parent = node.inherits = -1
    node.visits = node.visits_now = 0.0
    for reward in range(3):
        node.sums[reward] = node.best[reward] = 0.0


@inlined
def _back_up(search: Search) -> None:
    """A corridor in which she died is told so, and the path before it gets the second try."""
    if search.fatal:
        _visit(search, search.tree[search.path[search.fatal]], 0.0)
    for depth in range(search.reached, -1, -1):
        _visit(search, search.tree[search.path[depth]], 1.0)


@inlined
def _visit(search: Search, node: Node, share: float) -> None:
    node.visits += 1
    node.visits_now += 1
    for reward in range(3):
        node.sums[reward] += share * search.rewards[reward]
    _update_values(search, node)


@inlined
def _rank(search: Search, node: Node) -> float:
    """As in the final move: safe children go first, by value, and the others by survival."""
    survival: float = node.best[SURVIVAL]
    if search.parameters.tactics and survival < search.parameters.survival_threshold:
        return survival
    return 1 + _value_of(node, search.tactic) + 1e-6 * survival


@inner
def _update_values(search: Search, node: Node) -> None:
    """Take the values of the best child, or the node's own means while its children know less."""
    best, highest, visits = -1, -1.0, 0.0
    for index in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[index]
        visits += child.visits
        value = _rank(search, child)
        if child.visits >= search.parameters.min_visits and value > highest:
            best, highest = index, value
    trusted = search.parameters.max_backup and best >= 0 and visits >= _TRUSTED_SHARE * node.visits
    for reward in range(3):
        count = node.visits_now if reward == PREY else node.visits
        mean = node.sums[reward] / count if count > 0 else 0.0
        node.best[reward] = search.tree[best].best[reward] if trusted else mean


@kernel
def best_child(searches: RecordArray, mazes: RecordArray, index: int) -> int:
    """Falls back from ghosts to pills, and from pills to the way towards one."""
    search, maze = searches[0], mazes[0]
    safest = _best_by(search, index, int64(SURVIVAL), 0.0)
    if safest < 0:
        return int64(search.tree[index].first_child)
    threshold = search.parameters.survival_threshold if search.parameters.tactics else 0.0
    if search.tactic == SURVIVAL or search.tree[safest].best[SURVIVAL] < threshold:
        return safest
    for tactic in (search.tactic, int64(PILLS)):
        chosen = _best_by(search, index, tactic, threshold)
        if chosen >= 0:
            return chosen
    return _towards_pills(search, maze, index, safest)


@inner
def _best_by(search: Search, index: int, tactic: int, threshold: float) -> int:
    """-1 if no child that is safe enough has any value."""
    node, chosen, highest = search.tree[index], -1, 0.0
    for number in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[number]
        value = _value_of(child, tactic)
        if child.direction == node.heading ^ 2:
            value *= 1 - 1e-9 if tactic == SURVIVAL else search.parameters.reversal_factor
        if child.best[SURVIVAL] >= threshold and value > highest:
            chosen, highest = number, value
    return chosen


@inner
def _towards_pills(search: Search, maze: Maze, index: int, safest: int) -> int:
    """No playout saw a pill, so the nearest lies beyond the horizon."""
    node, target = search.tree[index], nearest_pill(search.start.world, maze)
    for number in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[number]
        nearer = child.steps + distance(maze, target, child.place) == distance(
            maze, target, node.place
        )
        if nearer and child.best[SURVIVAL] >= 0.9 * search.tree[safest].best[SURVIVAL]:
            return number
    return safest
