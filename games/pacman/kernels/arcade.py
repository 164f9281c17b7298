"""How everyone moves under the arcade's rules, each at a speed of their own, and the fruit."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels import inlined, inlined_early, inner, kernel
from games.pacman.kernels.levels import send_to_lair
from games.pacman.kernels.paths import (
    any_of,
    distance,
    exits,
    happens,
    onward,
    random_below,
    towards,
    walk,
)
from games.pacman.kernels.teams import mode_of, next_direction
from games.pacman.layout import NOWHERE
from games.pacman.records import (
    ATE_FRUIT,
    ATE_POWER,
    BLINKY,
    CLASSIC,
    CONTACT,
    GHOSTS,
    MS,
    REVERSED,
    STEP,
    Actor,
    Maze,
    RecordArray,
    World,
)

REVIVAL_TICKS = 30

_PACMAN, _GHOST, _EDIBLE, _TUNNEL = range(4)
_SPEEDS = np.array([(80, 75, 50, 40), *[(90, 85, 55, 45)] * 3, (100, 95, 60, 50)])
_EYES_SPEED = 160
_SLOW_TUNNEL_LEVELS = 3
# Blinky speeds up with this many pills left, and again with half as many.
_BLINKY_HURRIES = (20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120)
_HURRY = 5

_FRUIT_POINTS = (100, 200, 500, 700, 1000, 2000, 5000)
_FRUIT_SPEED = 40
_FRUIT_TICKS = 300


@inlined
def steps_at(actor: Actor, speed: int) -> int:
    steps, actor.progress = divmod(int64(actor.progress) + speed, STEP)
    return steps


@inlined
def _speed(world: World, column: int) -> int:
    return int64(_SPEEDS[min(world.level, len(_SPEEDS) - 1), column])


@inlined
def pacman_speed(world: World) -> int:
    return _speed(world, int64(_PACMAN))


@kernel
def coming_speed(worlds: RecordArray) -> int:
    """Pac-Man's speed in the next tick, under either rule set."""
    if worlds[0].freeze:
        return 0
    return pacman_speed(worlds[0]) if worlds[0].arcade else STEP


@inlined
def _ghost_speed(world: World, maze: Maze, number: int) -> int:
    ghost = world.ghosts[number]
    if ghost.eyes:
        return _EYES_SPEED
    if maze.nodes[ghost.node].in_tunnel and world.level < _SLOW_TUNNEL_LEVELS:
        return _speed(world, int64(_TUNNEL))
    if ghost.edible:
        return _speed(world, int64(_EDIBLE))
    speed = _speed(world, int64(_GHOST))
    if number == BLINKY:
        few = _BLINKY_HURRIES[min(int64(world.level), len(_BLINKY_HURRIES) - 1)]
        speed += _HURRY * (world.pills_left <= few) + _HURRY * (world.pills_left <= few // 2)
    return speed


@inlined_early
def move_ghosts(world: World, maze: Maze) -> None:
    reverse = advance_mode(world) or world.events & ATE_POWER
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if reverse and ghost.heading != NOWHERE and not ghost.eyes:
            ghost.turning = True
            world.events |= REVERSED
        for _ in range(steps_at(ghost, _ghost_speed(world, maze, number))):
            if ghost.lair == 0:
                _step(world, maze, number)


@inlined
def advance_mode(world: World) -> bool:
    """Whether the arcade's teams switch modes now. Their clock waits while ghosts are edible."""
    if world.edible_ticks or not (world.team == CLASSIC or world.team == MS):
        return False
    before = mode_of(world)
    world.mode_tick += 1
    return mode_of(world) != before


@inlined_early
def _step(world: World, maze: Maze, number: int) -> None:
    ghost = world.ghosts[number]
    if ghost.eyes and ghost.node == maze.door:
        send_to_lair(maze, ghost, int64(REVIVAL_TICKS))
    elif ghost.eyes:
        walk(maze, ghost, towards(maze, ghost, exits(maze, ghost), maze.door))
    elif ghost.turning:
        walk(maze, ghost, ghost.heading ^ 2)
    else:
        walk(maze, ghost, next_direction(world, maze, number))
    ghost.turning = False


@inner
def offer_fruit(world: World, maze: Maze) -> None:
    """Call after each pill. A small maze brings its fruit sooner."""
    eaten, pills = maze.pill_count - world.pills_left, maze.pill_count
    due = eaten == min(64, pills * 3 // 10) or eaten == min(176, pills * 8 // 10)
    if not due or world.fruit_points:
        return
    kind = (
        world.level if world.level < len(_FRUIT_POINTS) else random_below(world, len(_FRUIT_POINTS))
    )
    world.fruit_points, world.fruit_ticks = _FRUIT_POINTS[kind], _FRUIT_TICKS
    fruit = world.fruit
    fruit.node = (
        maze.mouths[random_below(world, maze.mouth_count)] if maze.mouth_count else maze.door
    )
    fruit.heading, fruit.progress = NOWHERE, STEP - 1


@inner
def move_fruit(world: World, maze: Maze) -> None:
    """It comes in by a tunnel, wanders and leaves."""
    fruit = world.fruit
    world.fruit_ticks -= 1
    if distance(maze, world.pacman.node, fruit.node) <= CONTACT:
        world.score += world.fruit_points
        world.events |= ATE_FRUIT
        world.fruit_points = 0
    elif steps_at(fruit, int64(_FRUIT_SPEED)):
        if world.fruit_ticks <= 0:
            _move_fruit_out(world, maze)
        elif fruit.heading == NOWHERE or happens(world, 0.5):
            walk(maze, fruit, towards(maze, fruit, onward(maze, fruit), maze.door))
        else:
            walk(maze, fruit, any_of(world, onward(maze, fruit)))


@inlined
def _move_fruit_out(world: World, maze: Maze) -> None:
    fruit = world.fruit
    nearest_mouth = int64(maze.mouths[0] if maze.mouth_count else maze.door)
    for number in range(maze.mouth_count):
        mouth = int64(maze.mouths[number])
        if distance(maze, fruit.node, mouth) < distance(maze, fruit.node, nearest_mouth):
            nearest_mouth = mouth
    if fruit.node == nearest_mouth:
        world.fruit_points = 0
    else:
        walk(maze, fruit, towards(maze, fruit, exits(maze, fruit), nearest_mouth))
