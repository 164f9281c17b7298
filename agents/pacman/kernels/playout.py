"""How Pac-Man moves in a playout."""

from agents.pacman.kernels.jit import inlined, inner, kernel, pasted
from agents.pacman.records import Simulation
from games.core.kernels import int64
from games.pacman.kernels.ways import (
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
from games.pacman.records import ATE_POWER, CONTACT, GHOSTS, PILL_WORDS, Actor, Box, Maze, Play

_TURN_BACK_WITHIN = 8


@inlined
def random_direction(play: Play, maze: Maze) -> int:
    ways = onward(maze, play.pacman)
    return any_of(play, ways) if at_junction(maze, play.pacman) else first_of(ways)


@pasted
def ruled_direction(run: Simulation, maze: Maze) -> int:
    play = run.play
    if at_junction(maze, play.pacman):
        run.may_reverse = True
        return junction_choice(play, maze)
    forward = first_of(onward(maze, play.pacman))
    if run.may_reverse and _should_reverse(run, maze, forward):
        run.may_reverse = False
        return int64(play.pacman.heading ^ 2)
    return forward


@kernel
def playout_move(runs: Box, mazes: Box) -> int:
    return ruled_direction(runs[0], mazes[0])


@inner
def junction_choice(play: Play, maze: Maze) -> int:
    pacman = play.pacman
    safe = with_pills = 0
    for direction in range(4):
        lane = lane_out(maze, pacman, direction)
        if lane >= 0 and _is_safe(play, maze, lane):
            safe |= 1 << direction
            with_pills |= has_pills(play, maze, lane) << direction
    prey = nearest_prey(play, maze)
    if prey >= 0:
        direction = towards(maze, pacman, exits(maze, pacman), prey)
        if has(safe, direction):
            return direction
    ahead = onward(maze, pacman)
    return any_of(play, with_pills or safe & ahead or safe or ahead)


@inlined
def has_pills(play: Play, maze: Maze, lane: int) -> bool:
    found = 0
    for word in range(PILL_WORDS):
        found |= play.pills[word] & maze.lanes[lane].pills[word]
    return found != 0


@inner
def nearest_prey(play: Play, maze: Maze) -> int:
    """The node of the nearest edible ghost that she can reach in time, or -1."""
    prey, least = -1, play.edible_ticks + CONTACT
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if ghost.edible and distance(maze, play.pacman.node, ghost.node) < least:
            prey, least = ghost.node, distance(maze, play.pacman.node, ghost.node)
    return prey


@inlined
def _is_safe(play: Play, maze: Maze, lane: int) -> bool:
    """Whether she gets to the lane's end, or to its power pill, before any dangerous ghost."""
    corridor = maze.lanes[lane]
    powered = corridor.power_pill >= 0 and has_pill(play, corridor.power_pill)
    steps = corridor.power_steps if powered else corridor.length
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if ghost.eyes or (ghost.edible and play.edible_ticks > steps):
            continue
        if _meeting_time(play, maze, ghost, lane) + corridor.length - steps - CONTACT <= steps:
            return False
    return True


@inlined
def _meeting_time(play: Play, maze: Maze, ghost: Actor, lane: int) -> int:
    """Ticks until the ghost can be at the lane's end; negative if it is past it and oncoming."""
    end = maze.lanes[lane].end
    if ghost.heading == NOWHERE:
        return int64(ghost.lair) + distance(maze, end, maze.door)
    own = lane_of(maze, ghost)
    if own == lane ^ 1:
        return -steps_in(maze, ghost)
    slowed = play.edible_ticks // 2 if ghost.edible else 0
    return int64(steps_left(maze, ghost) + maze.route[own, maze.nodes[end].junction] + slowed)


@inlined
def _should_reverse(run: Simulation, maze: Maze, forward: int) -> bool:
    play, pacman = run.play, run.play.pacman
    if run.events & ATE_POWER:
        prey = nearest_prey(play, maze)
        return prey >= 0 and towards(maze, pacman, exits(maze, pacman), prey) != forward
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        gap = distance(maze, pacman.node, ghost.node)
        if gap <= _TURN_BACK_WITHIN and _is_oncoming(play, maze, ghost, forward, gap):
            return True
    return False


@inner
def _is_oncoming(play: Play, maze: Maze, ghost: Actor, forward: int, gap: int) -> bool:
    pacman = play.pacman
    if ghost.eyes or ghost.lair > gap or (ghost.edible and play.edible_ticks > gap):
        return False
    if distance(maze, ghost.node, neighbour(maze, pacman, forward)) >= gap:
        return False
    lane = lane_of(maze, pacman)
    corridor = maze.lanes[lane]
    if corridor.power_pill >= 0 and has_pill(play, corridor.power_pill):
        to_power = corridor.power_steps - steps_in(maze, pacman)
        if 0 < 2 * to_power < gap:
            return False
    return _meeting_time(play, maze, ghost, lane) - CONTACT <= steps_left(maze, pacman)


@inner
def nearest_pill(play: Play, maze: Maze) -> int:
    """Its node. On a tie, a pill goes before a power pill."""
    nearest, least = int64(play.pacman.node), 1 << 30
    for turn in range(maze.pill_count):
        pill = (turn + maze.power_count) % maze.pill_count
        node = int64(maze.pill_node[pill])
        if has_pill(play, pill) and distance(maze, play.pacman.node, node) < least:
            nearest, least = node, distance(maze, play.pacman.node, node)
    return nearest
