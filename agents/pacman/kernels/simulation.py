"""One simulation: along the chosen path, on by the playout rules, and what it earned."""

from agents.pacman.kernels.jit import copy_record, inlined, inner, pasted
from agents.pacman.kernels.playout import has_pills, random_direction, ruled_direction
from agents.pacman.records import PILLS, PREY, SURVIVAL, Search, Simulation
from games.core.kernels import int64
from games.pacman.kernels.levels import edible_time
from games.pacman.kernels.pincer import assign_ends, is_blocked
from games.pacman.kernels.tick import begin_tick, end_tick, step_pacman
from games.pacman.kernels.ways import first_of, has_pill, lane_of, onward, steps_left
from games.pacman.records import (
    ATE_FRUIT,
    ATE_GHOST,
    ATE_PILL,
    ATE_POWER,
    CLEARED,
    DIED,
    GHOSTS,
    Maze,
    Play,
)

_SHORT_POWER_TICKS = 60
_PILLS_FOR_FRUIT = 20
_RICH_PLAYOUT_POINTS = 3000


@pasted
def simulate(search: Search, maze: Maze) -> None:
    """Fills in `rewards`, the depth `reached` on the path, and a `fatal` depth beyond it or 0."""
    run, limits = search.run, search.parameters
    assign_ends(search.start.play)
    copy_record(run, search.start)
    search.checkpoint.edge = search.fatal = search.tree_ticks = 0
    while run.ticks < limits.path_limit + limits.playout_ticks and not run.ended:
        if run.in_tree and run.steps_left <= run.play.arcade and 0 < run.edge < search.path_depth:
            copy_record(search.checkpoint, run)
        _tick(search, maze)
        if run.events & DIED and run.in_tree and 0 < search.checkpoint.edge < run.edge:
            search.fatal = run.edge
            _resume_from_checkpoint(search)
    search.start.play.random = run.play.random
    search.reached = run.edge
    _reward(search, maze)


@inlined
def _resume_from_checkpoint(search: Search) -> None:
    random = search.run.play.random
    copy_record(search.run, search.checkpoint)
    search.run.play.random, search.run.in_tree = random, False
    search.tree_ticks = search.run.ticks


@pasted
def _tick(search: Search, maze: Maze) -> None:
    run, play = search.run, search.run.play
    eaten, pills = play.ghosts_eaten, play.pills_left
    had_prey = play.edible_ticks > 0 and count_edible(play) > 0
    for _ in range(begin_tick(play, maze)):
        step_pacman(play, maze, _direction(search, maze))
    end_tick(play, maze)
    run.ticks += 1
    run.events = play.events
    search.ticks_simulated += 1
    if search.keeps_trail:
        _extend_trail(search)
    if play.events & ATE_PILL:
        _count_pill(search, maze, pills - play.pills_left)
    if play.events & ~ATE_PILL or play.over:
        _note_events(run, had_prey)
        run.eaten[run.ate_power] += play.ghosts_eaten - eaten
        run.edible_left[run.ate_power] += (play.ghosts_eaten - eaten) * (play.edible_ticks + 1)


@pasted
def _direction(search: Search, maze: Maze) -> int:
    run = search.run
    if run.in_tree and run.steps_left:
        run.steps_left -= 1
        return first_of(onward(maze, run.play.pacman))
    if run.in_tree and run.edge < search.path_depth:
        run.edge += 1
        node = search.tree[search.path[run.edge]]
        run.steps_left = node.steps - 1
        return int(node.direction)
    run.in_tree = False
    if search.parameters.pacman_rules:
        return ruled_direction(run, maze)
    return random_direction(run.play, maze)


@inlined
def count_edible(play: Play) -> int:
    count = 0
    for number in range(GHOSTS):
        count += play.ghosts[number].edible
    return count


@inlined
def _count_pill(search: Search, maze: Maze, count: int) -> None:
    run, limits = search.run, search.parameters
    weight = 1 - limits.haste * run.ticks / (limits.path_limit + limits.playout_ticks + 1)
    run.pills += weight * count
    lane = lane_of(maze, run.play.pacman)
    if search.parameters.long_term_goals and not has_pills(run.play, maze, lane):
        run.corridors += weight * search.corridor_worth[maze.lanes[lane].pill_count]


@inlined
def _note_events(run: Simulation, had_prey: bool) -> None:
    if run.events & ATE_FRUIT:
        run.pills += _PILLS_FOR_FRUIT
    if run.events & ATE_POWER:
        run.ate_power, run.wasted_power, run.may_reverse = True, had_prey, True
    if run.events & (ATE_POWER | ATE_GHOST) and not run.events & DIED:
        run.in_tree = False
    run.ended = run.events & (DIED | CLEARED) or run.wasted_power or run.play.over


@inner
def _extend_trail(search: Search) -> None:
    run, row = search.run, search.run.ticks
    search.trail[row, 0] = run.play.pacman.node
    for number in range(GHOSTS):
        ghost = run.play.ghosts[number]
        search.trail[row, 1 + 2 * number] = -1 if ghost.lair else ghost.node
        search.trail[row, 2 + 2 * number] = ghost.edible + 2 * ghost.eyes
    if run.in_tree:
        search.tree_ticks = row


@inlined
def _is_boxed_in(play: Play, maze: Maze) -> bool:
    power = maze.lanes[lane_of(maze, play.pacman)].power_pill
    if steps_left(maze, play.pacman) == 0 or (power >= 0 and has_pill(play, power)):
        return False
    return is_blocked(play, maze, True) and is_blocked(play, maze, False)


@inlined
def _reward(search: Search, maze: Maze) -> None:
    run, start, rewards = search.run, search.start.play, search.rewards
    died = run.events & DIED or (not run.ended and _is_boxed_in(run.play, maze))
    rewards[SURVIVAL] = not died
    if not search.parameters.three_rewards:
        points = 0 if died else run.play.score - start.score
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
    if search.only_power_left or edible_time(search.start.play) < _SHORT_POWER_TICKS:
        return pills + (1 + prey) / float(maze.pill_count)
    return 0.0
