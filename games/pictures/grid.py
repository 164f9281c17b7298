"""The picture of any game whose view has rows, columns and cells."""

from collections.abc import Iterator, Sequence

from games.core import Json
from games.pictures.base import Picture, plain
from games.pictures.drawing import GOLD, INK, Box, Disc, Drawing, Shape, Text, fitting_size

GRID_KEYS = "rows", "columns", "cells", "line"

_SIDE, _LARGEST_CELL, _SMALLEST_CELL = 360, 72, 16
_EMPTY = (None, "", ".", " ")
_COLOURS = ("#f6c445", "#fa8a72", "#7fd4bd", "#72aaf0", "#d995ea", "#fbf4e2", "#fba544")
_USUAL_COLOURS = {"r": "#fa6a52", "y": GOLD, "b": INK, "w": "#fbf8ef", "x": "#72aaf0", "o": GOLD}


def grid_symbols(view: Json) -> list[str] | None:
    """The cells row by row, with a dot for an empty one. None if the view is no grid."""
    rows, columns, cells = (view.get(key) for key in ("rows", "columns", "cells"))
    if not (isinstance(rows, int) and isinstance(columns, int) and isinstance(cells, Sequence)):
        return None
    if len(cells) == rows and all(isinstance(row, list | tuple | str) for row in cells):
        cells = [cell for row in cells for cell in row] if columns > 1 else cells
    if rows < 1 or not 0 < len(cells) == rows * columns:
        return None
    return ["." if cell in _EMPTY else plain(cell) for cell in cells]


class GridPicture(Picture):
    margin = 8
    frame, lettering = "#2b3d41", "#e9dcbd"

    def caption(self) -> str:
        """With all else that the view holds."""
        facts = (f"{key}: {plain(each)}" for key, each in self.view.items() if key not in GRID_KEYS)
        return ", ".join([super().caption(), *facts])

    def shape(self) -> tuple[int, int]:
        return self.view["rows"], self.view["columns"]

    def symbols(self) -> list[str]:
        return grid_symbols(self.view) or []

    def labels(self) -> tuple[Sequence[str], Sequence[str]]:
        """Of the rows from the top, and of the columns. A view does not say them."""
        return (), ()

    def cell_size(self) -> int:
        return max(_SMALLEST_CELL, min(_LARGEST_CELL, _SIDE // max(self.shape())))

    def square(self, row: int, column: int) -> Iterator[Shape]:
        (x, y), size = self.centre(row, column), self.cell_size() - 4
        has_won = row * self.shape()[1] + column in (self.view.get("line") or ())
        fill = "#9fd8c8" if has_won else "#3b5055"
        yield Box(x - size / 2, y - size / 2, size, size, fill, size / 10)

    def piece(self, symbol: str, x: float, y: float) -> Iterator[Shape]:
        size = self.cell_size()
        fill = _USUAL_COLOURS.get(symbol.lower(), _COLOURS[sum(map(ord, symbol)) % len(_COLOURS)])
        ink = "#ffffff" if fill == INK else INK
        yield Disc(x, y, 0.39 * size, fill, ink)
        yield Text(x, y, symbol, fitting_size(symbol, 0.66 * size, 0.45 * size), ink)

    def centre(self, row: float, column: float) -> tuple[float, float]:
        size = self.cell_size()
        return self.margin + size * (column + 0.5), self.margin + size * (row + 0.5)

    def size(self) -> tuple[int, int]:
        rows, columns = (2 * self.margin + self.cell_size() * count for count in self.shape())
        return columns, rows

    def lines(self) -> list[str]:
        (rows, columns), symbols, (numbers, files) = self.shape(), self.symbols(), self.labels()
        width = max(map(len, symbols))
        lines = [
            " ".join(each.rjust(width) for each in symbols[row * columns : (row + 1) * columns])
            for row in range(rows)
        ]
        if not files:
            return lines
        numbered = (f"{number:>2} {line}" for number, line in zip(numbers, lines, strict=True))
        return [f"   {' '.join(files)}", *numbered]

    def board(self) -> Drawing:
        drawing, (rows, columns) = Drawing(*self.size()), self.shape()
        drawing.add(Box(0, 0, drawing.width, drawing.height, self.frame, 10))
        places = [divmod(cell, columns) for cell in range(rows * columns)]
        for place in places:
            drawing.add(*self.square(*place))
        for place, symbol in zip(places, self.symbols(), strict=True):
            if symbol != ".":
                drawing.add(*self.piece(symbol, *self.centre(*place)))
        drawing.add(*self._lettering())
        return drawing

    def _lettering(self) -> Iterator[Shape]:
        (numbers, files), away = self.labels(), self.cell_size() / 2 + 11
        for row, number in enumerate(numbers):
            x, y = self.centre(row, 0)
            yield Text(x - away, y, number, 12, self.lettering)
        for column, file in enumerate(files):
            x, y = self.centre(0, column)
            yield Text(x, y - away, file, 12, self.lettering)


class BoardGamePicture(GridPicture):
    """For games whose view also names the last move and the ending."""

    margin = 22

    def labels(self) -> tuple[Sequence[str], Sequence[str]]:
        rows, columns = self.shape()
        numbers = range(rows, 0, -1) if self.game.counts_rows_upwards else range(1, rows + 1)
        return list(map(str, numbers)), self.game.files[:columns]

    def caption(self) -> str:
        last, ending = self.view["last"], self.view["ending"]
        caption = Picture.caption(self) + (f" after {last}" if last else "")
        return f"{caption} ({ending['reason'].replace('_', ' ')})" if ending else caption
