"""The picture of Ms. Pac-Man."""

import math
from collections.abc import Iterator
from typing import Any

from games.core import Json
from games.pictures.base import Picture
from games.pictures.drawing import Box, Disc, Drawing, Line, Point, Polygon, Shape, Text, placed

_TILE = 4
_SCALE = 3.5
_FLOOR = 1.35 * _TILE
"""A corridor's width."""
_GHOST_RADIUS = 8
_NIGHT, _WALL, _PILL, _EDIBLE = "#0b1020", "#27408f", "#ffe9c4", "#5b8cff"
_GHOSTS = "#ff5449", "#ff9ad5", "#4fdde6", "#ffab45"
_GHOST = [
    *((math.cos(math.pi * step / 8), -math.sin(math.pi * step / 8)) for step in range(9)),
    *((step / 3 - 1, 0.6 if step % 2 else 1) for step in range(7)),
]


class PacmanPicture(Picture):
    def caption(self) -> str:
        state = self.state
        caption = f"Score {state.score}, level {state.level + 1}, tick {state.tick}"
        return f"{caption}, {'game over' if state.is_over else f'lives {state.lives}'}"

    def lines(self) -> list[str]:
        """In the symbols of a maze file. An edible ghost is `g`, and the fruit `%`."""
        columns, rows = (int(side // _TILE) + 1 for side in _far_corner(self.state.layout))
        grid = [["#"] * columns for _ in range(rows)]
        marks = [((node.x, node.y), " ") for node in self.state.layout.nodes]
        marks += [(place, "o" if is_power else ".") for place, is_power in self._pills()]
        if fruit := self.view["fruit"]:
            marks.append((self._place(fruit["node"]), "%"))
        marks += [(place, "g" if "edible" in ghost else "G") for place, ghost, _ in self._ghosts()]
        for (x, y), symbol in [*marks, (self._place(self.view["pacman"]["node"]), "P")]:
            grid[min(rows - 1, round(y / _TILE))][min(columns - 1, round(x / _TILE))] = symbol
        return ["".join(row) for row in grid]

    def board(self) -> Drawing:
        across, down = zip(*map(_far_corner, self.state.settings.layouts), strict=True)
        width, height = _scaled((max(across) + _TILE / 2, max(down) + _TILE / 2))
        drawing = Drawing(round(width), round(height))
        drawing.add(Box(0, 0, drawing.width, drawing.height, _WALL, 10), *self._corridors())
        for place, is_power in self._pills():
            drawing.add(Disc(*_scaled(place), 5 if is_power else 1.7, _PILL))
        if fruit := self.view["fruit"]:
            x, y = _scaled(self._place(fruit["node"]))
            drawing.add(Line((x, y), (x + 3, y - 7), "#6fd06a", 2), Disc(x, y + 1, 5, "#ff3860"))
        for (place, ghost, radius), colour in zip(self._ghosts(), _GHOSTS, strict=True):
            drawing.add(*_ghost(ghost, colour, *_scaled(place), radius))
        drawing.add(*self._pacman())
        return drawing

    def _place(self, number: int) -> Point:
        node = self.state.layout.nodes[number]
        return node.x, node.y

    def _pills(self) -> Iterator[tuple[Point, bool]]:
        layout, left = (
            self.state.layout,
            int.from_bytes(bytes.fromhex(self.view["pills"]), "little"),
        )
        for bit, node in enumerate(layout.power_pills + layout.pills):
            if left >> bit & 1:
                yield self._place(node), bit < len(layout.power_pills)

    def _ghosts(self) -> Iterator[tuple[Point, Json, float]]:
        """Each with its place and its radius. In the lair they shrink until all four fit."""
        left, top, right, bottom = self.state.layout.lair
        width, height = right - left + _FLOOR, bottom - top + _FLOOR
        columns = max((4, 2, 1), key=lambda each: min(width / each, height * each / 4))
        across, down = width / columns, height * columns / 4
        for number, ghost in enumerate(self.view["ghosts"]):
            if "lair" not in ghost:
                yield self._place(ghost["node"]), ghost, _GHOST_RADIUS
                continue
            row, column = divmod(number, columns)
            x, y = left + across * (column + 0.5), top + down * (row + 0.5)
            radius = min(_GHOST_RADIUS, 0.45 * _SCALE * min(across, down))
            yield (x - _FLOOR / 2, y - _FLOOR / 2), ghost, radius

    def _corridors(self) -> Iterator[Shape]:
        """One line for each straight stretch."""
        layout, width = self.state.layout, _FLOOR * _SCALE
        places = {(node.x, node.y) for node in layout.nodes}
        for right, down in ((1, 0), (0, 1)):
            for x, y in sorted(places):
                length = 0
                if (x - right, y - down) not in places:
                    while (x + right * (length + 1), y + down * (length + 1)) in places:
                        length += 1
                if length:
                    end = x + right * length, y + down * length
                    yield Line(_scaled((x, y)), _scaled(end), _NIGHT, width)
        (left, top), (right_side, bottom) = _scaled(layout.lair[:2]), _scaled(layout.lair[2:])
        size = right_side - left + width, bottom - top + width
        yield Box(left - width / 2, top - width / 2, *size, _NIGHT, 6)

    def _pacman(self) -> Iterator[Shape]:
        pacman = self.view["pacman"]
        x, y = _scaled(self._place(pacman["node"]))
        facing = math.pi / 2 * (pacman["heading"] - 1)
        turns = (facing + math.pi * step / 10 for step in range(2, 19))
        outline = [(0.0, 0.0), *((math.cos(turn), math.sin(turn)) for turn in turns)]
        yield Polygon(placed(outline, x, y, 8.5), "#ffd633")


def _far_corner(layout: Any) -> Point:
    """Of the wall around a maze. It lies beyond every bend, and holds the tunnels' mouths."""
    bends = [node for node in layout.nodes if node.exits not in ([0, 2], [1, 3])]
    places = [(node.x + _TILE, node.y + _TILE) for node in bends]
    across, down = zip(*places, *(node[:2] for node in layout.nodes), strict=True)
    return max(across), max(down)


def _scaled(place: Point) -> Point:
    return _SCALE * (place[0] + _TILE / 2), _SCALE * (place[1] + _TILE / 2)


def _ghost(ghost: Json, colour: str, x: float, y: float, radius: float) -> Iterator[Shape]:
    if "eyes" not in ghost:
        yield Polygon(placed(_GHOST, x, y, radius), _EDIBLE if "edible" in ghost else colour)
    unit = radius / _GHOST_RADIUS
    for eye in (x - 3 * unit, x + 3 * unit):
        if "edible" in ghost:
            yield Text(eye, y - 2 * unit, "x", radius, "#ffffff")
        else:
            yield Disc(eye, y - 1.5 * unit, 2.5 * unit, "#ffffff")
            yield Disc(eye, y - 1.5 * unit, 1.2 * unit, _NIGHT)
