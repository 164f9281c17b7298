"""How Pac-Man moves in a playout."""

from agents.pacman.kernels import inlined, inlined_early, inner, kernel
from agents.pacman.records import Simulation
from games.core.kernels import int64
from games.pacman.kernels.paths import (
    any_of,
    at_junction,
    distance,
    exits,
    first_of,
    has,
    has_pill,
    lane_of,
    lane_out,
    neighbour,
    onward,
    steps_in,
    steps_left,
    towards,
)
from games.pacman.layout import NOWHERE
from games.pacman.records import (
    ATE_POWER,
    CONTACT,
    GHOSTS,
    PILL_WORDS,
    Actor,
    Maze,
    RecordArray,
    World,
)

_TURN_BACK_WITHIN = 8


@inlined
def random_direction(world: World, maze: Maze) -> int:
    options = onward(maze, world.pacman)
    return any_of(world, options) if at_junction(maze, world.pacman) else first_of(options)


@inlined_early
def ruled_direction(run: Simulation, maze: Maze) -> int:
    world = run.world
    if at_junction(maze, world.pacman):
        run.may_reverse = True
        return junction_choice(world, maze)
    forward = first_of(onward(maze, world.pacman))
    if run.may_reverse and _should_reverse(run, maze, forward):
        run.may_reverse = False
        return int64(world.pacman.heading ^ 2)
    return forward


@kernel
def playout_move(runs: RecordArray, mazes: RecordArray) -> int:
    return ruled_direction(runs[0], mazes[0])


@inner
def junction_choice(world: World, maze: Maze) -> int:
    pacman = world.pacman
    safe = with_pills = 0
    for direction in range(4):
        lane = lane_out(maze, pacman, direction)
        if lane >= 0 and _is_safe(world, maze, lane):
            safe |= 1 << direction
            with_pills |= has_pills(world, maze, lane) << direction
    prey = nearest_prey(world, maze)
    if prey >= 0:
        direction = towards(maze, pacman, exits(maze, pacman), prey)
        if has(safe, direction):
            return direction
    ahead = onward(maze, pacman)
    return any_of(world, with_pills or safe & ahead or safe or ahead)


@inlined
def has_pills(world: World, maze: Maze, lane: int) -> bool:
    found = 0
    for word in range(PILL_WORDS):
        found |= world.pills[word] & maze.lanes[lane].pills[word]
    return found != 0


@inner
def nearest_prey(world: World, maze: Maze) -> int:
    """The node of the nearest edible ghost that she can reach in time, or -1."""
    prey, least = -1, world.edible_ticks + CONTACT
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if ghost.edible and distance(maze, world.pacman.node, ghost.node) < least:
            prey, least = ghost.node, distance(maze, world.pacman.node, ghost.node)
    return prey


@inlined
def _is_safe(world: World, maze: Maze, lane: int) -> bool:
    """Whether she gets to the lane's end, or to its power pill, before any dangerous ghost."""
    corridor = maze.lanes[lane]
    powered = corridor.power_pill >= 0 and has_pill(world, corridor.power_pill)
    steps = corridor.power_steps if powered else corridor.length
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if ghost.eyes or (ghost.edible and world.edible_ticks > steps):
            continue
        if _meeting_time(world, maze, ghost, lane) + corridor.length - steps - CONTACT <= steps:
            return False
    return True


@inlined
def _meeting_time(world: World, maze: Maze, ghost: Actor, lane: int) -> int:
    """Ticks until the ghost can be at the lane's end; negative if it is past it and oncoming."""
    end = maze.lanes[lane].end
    if ghost.heading == NOWHERE:
        return int64(ghost.lair) + distance(maze, end, maze.door)
    own = lane_of(maze, ghost)
    if own == lane ^ 1:
        return -steps_in(maze, ghost)
    slowed = world.edible_ticks // 2 if ghost.edible else 0
    return int64(steps_left(maze, ghost) + maze.route[own, maze.nodes[end].junction] + slowed)


@inlined
def _should_reverse(run: Simulation, maze: Maze, forward: int) -> bool:
    world, pacman = run.world, run.world.pacman
    if run.events & ATE_POWER:
        prey = nearest_prey(world, maze)
        return prey >= 0 and towards(maze, pacman, exits(maze, pacman), prey) != forward
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        gap = distance(maze, pacman.node, ghost.node)
        if gap <= _TURN_BACK_WITHIN and _is_oncoming(world, maze, ghost, forward, gap):
            return True
    return False


@inner
def _is_oncoming(world: World, maze: Maze, ghost: Actor, forward: int, gap: int) -> bool:
    pacman = world.pacman
    if ghost.eyes or ghost.lair > gap or (ghost.edible and world.edible_ticks > gap):
        return False
    if distance(maze, ghost.node, neighbour(maze, pacman, forward)) >= gap:
        return False
    lane = lane_of(maze, pacman)
    corridor = maze.lanes[lane]
    if corridor.power_pill >= 0 and has_pill(world, corridor.power_pill):
        to_power = corridor.power_steps - steps_in(maze, pacman)
        if 0 < 2 * to_power < gap:
            return False
    return _meeting_time(world, maze, ghost, lane) - CONTACT <= steps_left(maze, pacman)


@inner
def nearest_pill(world: World, maze: Maze) -> int:
    """Its node. On a tie, a pill goes before a power pill."""
    nearest, least = int64(world.pacman.node), 1 << 30
    for turn in range(maze.pill_count):
        pill = (turn + maze.power_count) % maze.pill_count
        node = int64(maze.pill_node[pill])
        if has_pill(world, pill) and distance(maze, world.pacman.node, node) < least:
            nearest, least = node, distance(maze, world.pacman.node, node)
    return nearest
