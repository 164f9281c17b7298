"""Reads a maze that is drawn in text; docs/pacman.md describes the drawing."""

import statistics
from collections.abc import Iterator

from games.core.errors import quoted
from games.core.phrases import Phrase
from games.pacman.layout import OFFSETS, TILE, Layout, MazeError, Node, check_playable, reachable

MAX_SIDE = 60

Cell = tuple[int, int]

_CORRIDOR = " .oP"
_SYMBOLS = _CORRIDOR + "#G-"
# What word processors and other habits make of the symbols.
_LOOK_ALIKES = str.maketrans(
    {"\u00a0": " ", "\u2026": "...", "\u00b7": ".", "\u2013": "-", "\u2588": "#"}
    | {"O": "o", "0": "o", "p": "P", "g": "G"}
)


class _Grid:
    """The drawing without the blank lines and the indent around it."""

    def __init__(self, lines: list[str]) -> None:
        rows = [line.translate(_LOOK_ALIKES).rstrip() for line in lines]
        drawn = [number for number, row in enumerate(rows) if row]
        if not drawn:
            raise MazeError(Phrase("the maze is empty"))
        self._top = drawn[0]
        self._left = min(len(rows[number]) - len(rows[number].lstrip(" ")) for number in drawn)
        self._rows = [row[self._left :] for row in rows[drawn[0] : drawn[-1] + 1]]
        self.width, self.height = max(map(len, self._rows)), len(self._rows)
        for y, row in enumerate(self._rows):
            if y >= MAX_SIDE or len(row) > MAX_SIDE:
                reason = Phrase("a maze has at most %d lines of %d characters", MAX_SIDE, MAX_SIDE)
                raise self.fault(reason, (0 if y >= MAX_SIDE else MAX_SIDE, y))
            for x, symbol in enumerate(row):
                if symbol not in _SYMBOLS:
                    reason = Phrase(
                        "%s means nothing; draw with # . o P G - and spaces", quoted(symbol)
                    )
                    raise self.fault(reason, (x, y))

    def fault(self, reason: str, *cells: Cell) -> MazeError:
        x, y = cells[0] if cells else (0, 0)
        return MazeError(reason, self._top + y + 1, self._left + x + 1, cells)

    def rows(self) -> list[str]:
        return [row.ljust(self.width) for row in self._rows]

    def at(self, cell: Cell) -> str:
        x, y = cell
        return self._rows[y][x : x + 1] or " "

    def overhang(self) -> Cell | None:
        """Where the first line sticks out past the usual length, if one does."""
        usual = statistics.mode(map(len, self._rows))
        return next(((usual, y) for y, row in enumerate(self._rows) if len(row) > usual), None)

    def find(self, symbols: str) -> list[Cell]:
        cells = ((x, y) for y in range(self.height) for x in range(self.width))
        return [cell for cell in cells if self.at(cell) in symbols]

    def around(self, cell: Cell, symbols: str) -> Iterator[tuple[int, Cell]]:
        """The neighbours that show one of the symbols, with their directions. Edges wrap."""
        for direction, (right, down) in enumerate(OFFSETS):
            other = (cell[0] + right) % self.width, (cell[1] + down) % self.height
            if self.at(other) in symbols:
                yield direction, other


def rows_of(lines: list[str]) -> list[str] | None:
    """A drawing's squares as a rectangle, playable or not. None if the lines are no drawing."""
    try:
        return _Grid(lines).rows()
    except MazeError:
        return None


def read_drawing(lines: list[str]) -> Layout:
    grid = _Grid(lines)
    start, door = _start(grid), _door(grid)
    cells = _corridors(grid, start)
    if cut_off := [cell for cell in grid.find(".o") if cell not in cells]:
        raise grid.fault(Phrase("Pac-Man cannot reach this pill"), *cut_off)
    if door not in cells:
        raise grid.fault(Phrase("the ghosts come out here, but cannot reach Pac-Man"), door)
    nodes = _nodes(grid, cells)
    columns, rows = zip(*grid.find("G"), strict=True)
    layout = Layout(
        nodes=nodes,
        pills=tuple(cells[cell] for cell in grid.find(".")),
        power_pills=tuple(cells[cell] for cell in grid.find("o")),
        start=cells[start],
        door=cells[door],
        lair=(TILE * min(columns), TILE * min(rows), TILE * max(columns), TILE * max(rows)),
    )
    dead_ends = [number for number, node in enumerate(nodes) if len(node.exits) < 2]

    def fault(reason: str, number: int) -> MazeError:
        alike = dead_ends if dead_ends[:1] == [number] else [number]
        return grid.fault(reason, *((nodes[n].x // TILE, nodes[n].y // TILE) for n in alike))

    check_playable(layout, fault)
    return layout


def _start(grid: _Grid) -> Cell:
    starts = grid.find("P")
    if not starts:
        raise grid.fault(Phrase("the maze needs a P where Pac-Man starts"))
    if len(starts) > 1:
        raise grid.fault(Phrase("this is a second P, and Pac-Man starts in one place"), starts[1])
    return starts[0]


def _door(grid: _Grid) -> Cell:
    """The corridor in front of the door, or of its middle if it is wide."""
    lair, doors = grid.find("G"), grid.find("-")
    if not lair:
        raise grid.fault(Phrase("the maze needs a lair for the ghosts, drawn with G"))
    if not doors:
        raise grid.fault(Phrase("this lair needs a door, drawn as - in its wall"), lair[0])
    (left, top), (right, bottom) = lair[0], lair[-1]
    for x, y in lair:
        if not left <= x <= right or len(lair) != (right - left + 1) * (bottom - top + 1):
            raise grid.fault(Phrase("the lair must be one rectangle of G"), lair[-1])
        if any(grid.around((x, y), _CORRIDOR)):
            raise grid.fault(Phrase("the lair needs a wall or its door here"), (x, y))
    for door in doors:
        if not any(grid.around(door, "G")) or not any(grid.around(door, _CORRIDOR)):
            raise grid.fault(Phrase("a door lies between the lair's G and a corridor"), door)
    return next(grid.around(doors[(len(doors) - 1) // 2], _CORRIDOR))[1]


def _corridors(grid: _Grid, start: Cell) -> dict[Cell, int]:
    """Number the cells that Pac-Man can reach. Other spaces are only margin."""

    def neighbours(place: int) -> list[int]:
        around = grid.around((place % grid.width, place // grid.width), _CORRIDOR)
        return [x + y * grid.width for _, (x, y) in around]

    places = sorted(reachable(start[0] + start[1] * grid.width, neighbours))
    cells = [(place % grid.width, place // grid.width) for place in places]
    for cell in cells:
        _check_edge(grid, cell)
    return {cell: number for number, cell in enumerate(cells)}


def _check_edge(grid: _Grid, cell: Cell) -> None:
    """Only the mouth of a tunnel may lie on the drawing's edge."""
    (x, y), exits = cell, dict(grid.around(cell, _CORRIDOR))
    for direction, on_edge in enumerate(
        (y == 0, x == grid.width - 1, y == grid.height - 1, x == 0)
    ):
        if not on_edge or (set(exits) <= {direction, direction ^ 2} and direction in exits):
            continue
        if overhang := grid.overhang():
            raise grid.fault(Phrase("this line is longer than most"), overhang)
        if direction in exits:
            raise grid.fault(Phrase("a corridor along the edge needs a wall outside it"), cell)
        reason = Phrase("the outer wall is open here; close it, or open the far side for a tunnel")
        raise grid.fault(reason, cell)


def _nodes(grid: _Grid, cells: dict[Cell, int]) -> tuple[Node, ...]:
    """One node for each cell, in their order, and then the nodes between cells."""
    places = [(TILE * x, TILE * y) for x, y in cells]
    links = [[-1] * 4 for _ in cells]
    for (x, y), number in cells.items():
        for direction, other in grid.around((x, y), _CORRIDOR):
            right, down = OFFSETS[direction]
            if right + down < 0:
                continue
            between = range(len(places), len(places) + TILE - 1)
            places += [(TILE * x + right * n, TILE * y + down * n) for n in range(1, TILE)]
            links += [[-1] * 4 for _ in between]
            for near, far in zip([number, *between], [*between, cells[other]], strict=True):
                links[near][direction], links[far][direction ^ 2] = far, near
    return tuple(Node(x, y, tuple(link)) for (x, y), link in zip(places, links, strict=True))
