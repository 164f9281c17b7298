"""The pictures of Othello, Go and Hex."""

import math
from collections.abc import Iterator

from games.pictures.drawing import Box, Disc, Line, Polygon, Shape, placed
from games.pictures.grid import BoardGamePicture

_STONES = {"b": ("#1e2226", "#5c656c"), "w": ("#fbf8ef", "#8f8872")}
_HEXAGON = [
    (math.sin(math.pi * corner / 3), -math.cos(math.pi * corner / 3)) for corner in range(6)
]
_ROW_HEIGHT = math.sqrt(3) / 2


class _StonesPicture(BoardGamePicture):
    seats = "Black", "White"
    stone_size = 0.4

    def piece(self, symbol: str, x: float, y: float) -> Iterator[Shape]:
        yield Disc(x, y, self.stone_size * self.cell_size(), *_STONES[symbol])


class OthelloPicture(_StonesPicture):
    frame = "#33261f"

    def caption(self) -> str:
        cells = self.view["cells"]
        return f"{super().caption()}, discs {cells.count('b')}:{cells.count('w')}"

    def square(self, row: int, column: int) -> Iterator[Shape]:
        (x, y), size = self.centre(row, column), self.cell_size() - 1
        yield Box(x - size / 2, y - size / 2, size, size, "#27875a")


class GoPicture(_StonesPicture):
    frame, lettering, stone_size = "#e4b96f", "#4d3512", 0.47

    def square(self, row: int, column: int) -> Iterator[Shape]:
        for other in ((max(0, row - 1), column), (row, max(0, column - 1))):
            yield Line(self.centre(row, column), self.centre(*other), self.lettering)


class HexPicture(_StonesPicture):
    """Black joins top and bottom, and White left and right."""

    frame, lettering, stone_size, margin = "#cfdedb", "#1d2628", 0.38, 28

    def lines(self) -> list[str]:
        files, *rows = super().lines()
        return [files, *(" " * number + row for number, row in enumerate(rows))]

    def centre(self, row: float, column: float) -> tuple[float, float]:
        return super().centre(row * _ROW_HEIGHT, column + row / 2)

    def size(self) -> tuple[int, int]:
        last = self.shape()[0] - 1
        x, y = (round(end + self.cell_size() / 2) + self.margin for end in self.centre(last, last))
        return x, y

    def square(self, row: int, column: int) -> Iterator[Shape]:
        corners = placed(_HEXAGON, *self.centre(row, column), self.cell_size() / math.sqrt(3))
        yield Polygon(corners, "#8fc3c0", "#3f7576")
        last = self.shape()[0] - 1
        for is_outside, sides, stone in (
            (column == 0, (3, 4), "w"),
            (column == last, (0, 1), "w"),
            (row == 0, (5, 0), "b"),
            (row == last, (2, 3), "b"),
        ):
            for side in sides if is_outside else ():
                yield Line(corners[side], corners[(side + 1) % 6], _STONES[stone][0], 4)
