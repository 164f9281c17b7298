"""Fills a maze's tables of distances."""

from typing import Any

from games.pacman.kernels.jit import inner, kernel
from games.pacman.records import Maze

_UNKNOWN = 30_000


@kernel
def measure(maze: Maze, queue: Any) -> None:
    for source in range(maze.node_count):
        _spread_from(maze, source, queue)
    for node in range(maze.node_count):
        if maze.nodes[node].junction >= 0:
            _routes_to(maze, node)


@inner
def _spread_from(maze: Maze, source: int, queue: Any) -> None:
    for node in range(maze.node_count):
        maze.distance[source, node] = _UNKNOWN
    maze.distance[source, source] = 0
    queue[0], queued = source, 1
    for turn in range(maze.node_count):
        node = queue[turn]
        for direction in range(4):
            other = maze.nodes[node].neighbour[direction]
            if other >= 0 and maze.distance[source, other] == _UNKNOWN:
                maze.distance[source, other] = maze.distance[source, node] + 1
                queue[queued] = other
                queued += 1


@inner
def _routes_to(maze: Maze, target: int) -> None:
    """Shorten each lane's route by way of the lanes that follow it, until none improves."""
    column = maze.nodes[target].junction
    for lane in range(maze.lane_count):
        maze.route[lane, column] = 0 if maze.lanes[lane].end == target else _UNKNOWN
    improved = True
    while improved:
        improved = False
        for lane in range(maze.lane_count):
            for direction in range(4):
                onward = maze.nodes[maze.lanes[lane].end].lane[direction]
                if onward >= 0 and onward != lane ^ 1:
                    steps = maze.lanes[onward].length + maze.route[onward, column]
                    if steps < maze.route[lane, column]:
                        maze.route[lane, column] = steps
                        improved = True
