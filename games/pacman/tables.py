"""Turns a layout into the tables that kernels look things up in."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from games.pacman.kernels import inner, kernel
from games.pacman.layout import OFFSETS, TILE, Layout
from games.pacman.records import GHOSTS, MAZE, Maze, new_record

_UNKNOWN = 30_000

_TUNNEL_STEPS = 5 * TILE
# Legacy2TheReckoning's power pill for Blinky, Pinky, Inky and Sue.
_RETREATS = (0, 2, 1, 3)

_built: WeakKeyDictionary[Layout, Maze] = WeakKeyDictionary()


def tables_of(layout: Layout) -> Maze:
    """They take megabytes, and last as long as the layout does."""
    if layout not in _built:
        _built[layout] = _build(layout)
    return _built[layout]


def _build(layout: Layout) -> Maze:
    maze = new_record(MAZE)
    _fill_nodes(maze, layout)
    _fill_lanes(maze, layout)
    _fill_tunnels(maze, layout)
    corners = layout.power_pills or layout.pills[:: max(1, len(layout.pills) // GHOSTS)]
    maze["retreats"] = [corners[number % len(corners)] for number in _RETREATS]
    _fill_distances(maze, np.zeros(len(layout.nodes), np.int64))
    return maze


def _fill_nodes(maze: Maze, layout: Layout) -> None:
    pills = layout.power_pills + layout.pills
    nodes = maze["nodes"][: len(layout.nodes)]
    nodes["x"], nodes["y"], nodes["neighbour"] = zip(*layout.nodes, strict=True)
    nodes["exits"] = (nodes["neighbour"] >= 0) @ (1, 2, 4, 8)
    is_junction = (nodes["neighbour"] >= 0).sum(axis=1) > 2
    nodes["junction"] = np.where(is_junction, is_junction.cumsum() - 1, -1)
    nodes["pill"] = nodes["lane"] = -1
    nodes["pill"][list(pills)] = range(len(pills))
    maze["pill_node"][: len(pills)] = pills
    maze["node_count"], maze["start"], maze["door"] = len(nodes), layout.start, layout.door
    maze["pill_count"], maze["power_count"] = len(pills), len(layout.power_pills)
    maze["width"], maze["height"] = nodes["x"].max(), nodes["y"].max()


def _follow(layout: Layout, number: int, direction: int) -> Iterator[tuple[int, int]]:
    """Each node and the direction out of it, up to the next junction."""
    while True:
        yield number, direction
        number = layout.nodes[number].neighbours[direction]
        direction, *others = (
            option for option in layout.nodes[number].exits if option != direction ^ 2
        )
        if others:
            return


def _fill_lanes(maze: Maze, layout: Layout) -> None:
    nodes = maze["nodes"]
    for junction in np.flatnonzero(nodes["junction"][: len(layout.nodes)] >= 0).tolist():
        for direction in layout.nodes[junction].exits:
            if nodes["lane"][junction, direction] < 0:
                end, heading = _add_lane(maze, layout, junction, direction)
                _add_lane(maze, layout, end, heading ^ 2)


def _add_lane(maze: Maze, layout: Layout, junction: int, direction: int) -> tuple[int, int]:
    """Returns the lane's last node, and the heading on arriving there."""
    steps = list(_follow(layout, junction, direction))
    entered = [layout.nodes[number].neighbours[option] for number, option in steps]
    nodes, lane = maze["nodes"], maze["lanes"][maze["lane_count"]]
    numbers, options = zip(*steps, strict=True)
    nodes["lane"][numbers, options] = maze["lane_count"]
    nodes["remaining"][numbers, options] = range(len(steps), 0, -1)
    maze["lane_count"] += 1
    lane["end"], lane["heading"], lane["length"] = entered[-1], options[-1], len(steps)
    lane["power_pill"] = -1
    for count, pill in enumerate(nodes["pill"][entered].tolist(), start=1):
        if pill >= maze["power_count"]:
            lane["pills"][pill // 64] |= np.int64(1) << (pill % 64)
            lane["pill_count"] += 1
        elif pill >= 0 and lane["power_pill"] < 0:
            lane["power_pill"], lane["power_steps"] = pill, count
    return entered[-1], options[-1]


def _fill_tunnels(maze: Maze, layout: Layout) -> None:
    for number, node in enumerate(layout.nodes):
        for direction in node.exits:
            other, (right, down) = layout.nodes[node.neighbours[direction]], OFFSETS[direction]
            if (other.x, other.y) == (node.x + right, node.y + down):
                continue
            maze["mouths"][maze["mouth_count"]] = number
            maze["mouth_count"] = min(maze["mouth_count"] + 1, len(layout.nodes) - 1)
            inside = [each for each, _ in _follow(layout, number, direction)]
            maze["nodes"]["in_tunnel"][inside[:_TUNNEL_STEPS]] = True


@kernel
def _fill_distances(maze: Maze, queue: Any) -> None:
    for source in range(maze.node_count):
        _breadth_first_from(maze, source, queue)
    for node in range(maze.node_count):
        if maze.nodes[node].junction >= 0:
            _routes_to(maze, node)


@inner
def _breadth_first_from(maze: Maze, source: int, queue: Any) -> None:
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
