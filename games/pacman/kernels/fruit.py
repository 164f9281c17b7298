"""The arcade's fruit, which comes in by a tunnel, wanders and leaves."""

from games.core.kernels import int64
from games.pacman.kernels.arcade import steps_at
from games.pacman.kernels.jit import inlined, inner
from games.pacman.kernels.ways import (
    any_of,
    distance,
    exits,
    happens,
    onward,
    random_below,
    towards,
    walk,
)
from games.pacman.layout import NOWHERE
from games.pacman.records import ATE_FRUIT, CONTACT, STEP, Maze, Play

_POINTS = (100, 200, 500, 700, 1000, 2000, 5000)
_SPEED = 40
_WANDER_TICKS = 300


@inner
def offer_fruit(play: Play, maze: Maze) -> None:
    """Call after each pill. A small maze brings its fruit sooner."""
    eaten, pills = maze.pill_count - play.pills_left, maze.pill_count
    due = eaten == min(64, pills * 3 // 10) or eaten == min(176, pills * 8 // 10)
    if not due or play.fruit_points:
        return
    kind = play.level if play.level < len(_POINTS) else random_below(play, len(_POINTS))
    play.fruit_points, play.fruit_ticks = _POINTS[kind], _WANDER_TICKS
    fruit = play.fruit
    fruit.node = (
        maze.mouths[random_below(play, maze.mouth_count)] if maze.mouth_count else maze.door
    )
    fruit.heading, fruit.progress = NOWHERE, STEP - 1


@inner
def move_fruit(play: Play, maze: Maze) -> None:
    fruit = play.fruit
    play.fruit_ticks -= 1
    if distance(maze, play.pacman.node, fruit.node) <= CONTACT:
        play.score += play.fruit_points
        play.events |= ATE_FRUIT
        play.fruit_points = 0
    elif steps_at(fruit, int64(_SPEED)):
        if play.fruit_ticks <= 0:
            _leave(play, maze)
        elif fruit.heading == NOWHERE or happens(play, 0.5):
            walk(maze, fruit, towards(maze, fruit, onward(maze, fruit), maze.door))
        else:
            walk(maze, fruit, any_of(play, onward(maze, fruit)))


@inlined
def _leave(play: Play, maze: Maze) -> None:
    fruit = play.fruit
    way_out = int64(maze.mouths[0] if maze.mouth_count else maze.door)
    for number in range(maze.mouth_count):
        mouth = int64(maze.mouths[number])
        if distance(maze, fruit.node, mouth) < distance(maze, fruit.node, way_out):
            way_out = mouth
    if fruit.node == way_out:
        play.fruit_points = 0
    else:
        walk(maze, fruit, towards(maze, fruit, exits(maze, fruit), way_out))
