"""One simulation: along the chosen path, on by the playout rules, and what it earned."""

from agents.pacman.kernels import copy_record, inlined, inlined_early, inner
from agents.pacman.kernels.playout import has_pills, random_direction, ruled_direction
from agents.pacman.records import PILLS, PREY, SURVIVAL, Search, Simulation
from games.core.kernels import int64
from games.pacman.kernels.levels import edible_time
from games.pacman.kernels.paths import first_of, has_pill, lane_of, onward, steps_left
from games.pacman.kernels.teams import assign_ends, is_blocked
from games.pacman.kernels.tick import begin_tick, end_tick, step_pacman
from games.pacman.records import (
    ATE_FRUIT,
    ATE_GHOST,
    ATE_PILL,
    ATE_POWER,
    CLEARED,
    DIED,
    GHOSTS,
    Maze,
    World,
)

_SHORT_POWER_TICKS = 60
_PILLS_FOR_FRUIT = 20
_RICH_PLAYOUT_POINTS = 3000


@inlined_early
def simulate(search: Search, maze: Maze) -> None:
    """Fills in `rewards`, the depth `reached` on the path, and a `fatal` depth beyond it or 0."""
    run, limits = search.run, search.parameters
    assign_ends(search.start.world)
    copy_record(run, search.start)
    search.checkpoint.edge = search.fatal = search.tree_ticks = 0
    while run.ticks < limits.path_limit + limits.playout_ticks and not run.ended:
        if run.in_tree and run.steps_left <= run.world.arcade and 0 < run.edge < search.path_depth:
            copy_record(search.checkpoint, run)
        _tick(search, maze)
        if run.events & DIED and run.in_tree and 0 < search.checkpoint.edge < run.edge:
            search.fatal = run.edge
            _resume_from_checkpoint(search)
    search.start.world.random = run.world.random
    search.reached = run.edge
    _reward(search, maze)


@inlined
def _resume_from_checkpoint(search: Search) -> None:
    random = search.run.world.random
    copy_record(search.run, search.checkpoint)
    search.run.world.random, search.run.in_tree = random, False
    search.tree_ticks = search.run.ticks


@inlined_early
def _tick(search: Search, maze: Maze) -> None:
    run, world = search.run, search.run.world
    eaten, pills = world.ghosts_eaten, world.pills_left
    had_prey = world.edible_ticks > 0 and count_edible(world) > 0
    for _ in range(begin_tick(world, maze)):
        step_pacman(world, maze, _direction(search, maze))
    end_tick(world, maze)
    run.ticks += 1
    run.events = world.events
    search.ticks_simulated += 1
    if search.keeps_trail:
        _extend_trail(search)
    if world.events & ATE_PILL:
        _count_pill(search, maze, pills - world.pills_left)
    if world.events & ~ATE_PILL or world.over:
        _note_events(run, had_prey)
        run.eaten[run.ate_power] += world.ghosts_eaten - eaten
        run.edible_left[run.ate_power] += (world.ghosts_eaten - eaten) * (world.edible_ticks + 1)


@inlined_early
def _direction(search: Search, maze: Maze) -> int:
    run = search.run
    if run.in_tree and run.steps_left:
        run.steps_left -= 1
        return first_of(onward(maze, run.world.pacman))
    if run.in_tree and run.edge < search.path_depth:
        run.edge += 1
        node = search.tree[search.path[run.edge]]
        run.steps_left = node.steps - 1
        return int(node.direction)
    run.in_tree = False
    if search.parameters.pacman_rules:
        return ruled_direction(run, maze)
    return random_direction(run.world, maze)


@inlined
def count_edible(world: World) -> int:
    count = 0
    for number in range(GHOSTS):
        count += world.ghosts[number].edible
    return count


@inlined
def _count_pill(search: Search, maze: Maze, count: int) -> None:
    run, limits = search.run, search.parameters
    weight = 1 - limits.haste * run.ticks / (limits.path_limit + limits.playout_ticks + 1)
    run.pills += weight * count
    lane = lane_of(maze, run.world.pacman)
    if search.parameters.long_term_goals and not has_pills(run.world, maze, lane):
        run.corridors += weight * search.corridor_worth[maze.lanes[lane].pill_count]


@inlined
def _note_events(run: Simulation, had_prey: bool) -> None:
    if run.events & ATE_FRUIT:
        run.pills += _PILLS_FOR_FRUIT
    if run.events & ATE_POWER:
        run.ate_power, run.wasted_power, run.may_reverse = True, had_prey, True
    if run.events & (ATE_POWER | ATE_GHOST) and not run.events & DIED:
        run.in_tree = False
    run.ended = run.events & (DIED | CLEARED) or run.wasted_power or run.world.over


@inner
def _extend_trail(search: Search) -> None:
    run, row = search.run, search.run.ticks
    search.trail[row, 0] = run.world.pacman.node
    for number in range(GHOSTS):
        ghost = run.world.ghosts[number]
        search.trail[row, 1 + 2 * number] = -1 if ghost.lair else ghost.node
        search.trail[row, 2 + 2 * number] = ghost.edible + 2 * ghost.eyes
    if run.in_tree:
        search.tree_ticks = row


@inlined
def _is_boxed_in(world: World, maze: Maze) -> bool:
    power = maze.lanes[lane_of(maze, world.pacman)].power_pill
    if steps_left(maze, world.pacman) == 0 or (power >= 0 and has_pill(world, power)):
        return False
    return is_blocked(world, maze, True) and is_blocked(world, maze, False)


@inlined
def _reward(search: Search, maze: Maze) -> None:
    run, start, rewards = search.run, search.start.world, search.rewards
    died = run.events & DIED or (not run.ended and _is_boxed_in(run.world, maze))
    rewards[SURVIVAL] = not died
    if not search.parameters.three_rewards:
        points = 0 if died else run.world.score - start.score
        rewards[PILLS], rewards[PREY] = min(1.0, points / _RICH_PLAYOUT_POINTS), 0.0
        return
    hunt = _prey(search, int64(0), search.edible_total)
    ambush = _prey(search, int64(1), GHOSTS * edible_time(start))
    pills = max(run.pills, run.corridors) / maze.pill_count
    if run.ate_power:
        pills = _after_power_pill(search, maze, pills, ambush)
    rewards[PILLS], rewards[PREY] = pills, hunt if search.edible_total else ambush


@inlined
def _prey(search: Search, after_power: int, edible_total: int) -> float:
    if search.parameters.long_term_goals:
        return float(search.run.edible_left[after_power] / max(1, edible_total))
    return float(search.run.eaten[after_power] / GHOSTS)


@inlined
def _after_power_pill(search: Search, maze: Maze, pills: float, prey: float) -> float:
    """A power pill is saved until ghosts pay for it, unless nothing is left to wait for."""
    if search.run.wasted_power:
        return 0.0
    if prey > search.parameters.power_threshold:
        return pills + prey
    if search.only_power_left or edible_time(search.start.world) < _SHORT_POWER_TICKS:
        return pills + (1 + prey) / float(maze.pill_count)
    return 0.0
