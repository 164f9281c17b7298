"""The pictures of checkers, Gardner chess and Animal shogi."""

from collections.abc import Iterator, Sequence

from games.pictures.drawing import GOLD, Box, Disc, Drawing, Point, Polygon, Shape, Text, placed
from games.pictures.grid import BoardGamePicture


def _mirrored(*right_half: Point) -> list[Point]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


# Outlines, on a square from -10 to 10.
_FOOT = (5.5, 5.5), (5.5, 7.5)
_CHESSMEN = {
    "p": _mirrored(
        (1, -5), (2.3, -3.8), (2.3, -2), (1.3, -0.8), (3, 0.2), (1.3, 1), (2.5, 5), *_FOOT
    ),
    "r": _mirrored(
        (1, -6.5), (1, -4.8), (2.6, -4.8), (2.6, -6.5), (4.6, -6.5), (4.6, -3), (3, -1.8),
        (3.4, 4.5), *_FOOT,
    ),
    "n": [
        (-1.5, -7.5), (0, -6), (3, -5), (5, -1), (5.5, 7.5), (-4.5, 7.5), (-3.5, 4), (0, -0.5),
        (-2, -0.3), (-4.5, 1.5), (-6.3, -0.5), (-2.5, -5.3),
    ],
    "b": _mirrored(
        (0.6, -8), (1.1, -7), (0.5, -6.2), (2.6, -3.6), (3.2, -1.2), (1.8, 1.2), (3.2, 2),
        (1.6, 2.8), (2.2, 5), *_FOOT,
    ),
    "q": _mirrored((0, -8), (1.5, -1.5), (3.8, -6.8), (3.8, -0.8), (7.2, -4.5), (4.2, 4.5), *_FOOT),
    "k": _mirrored(
        (0.8, -8.5), (0.8, -7), (2.4, -7), (2.4, -5.4), (0.8, -5.4), (0.8, -3), (4.5, -3.6),
        (6.3, -1.5), (3.8, 4.5), *_FOOT,
    ),
}  # fmt: skip
_CROWN = _mirrored((0, -3.6), (1.7, -0.4), (4.2, -2.6), (3.2, 3))
_TILE = _mirrored((0, -9), (7.4, -6.4), (8.4, 8.4))
_ANIMALS = {"l": "Lion", "g": "Giraffe", "e": "Elephant", "c": "Chick", "h": "Hen"}
_HAND_HEIGHT = 24


class _ChequeredPicture(BoardGamePicture):
    frame, squares = "#4a3022", ("#f0e0c0", "#bd8a62")

    def square(self, row: int, column: int) -> Iterator[Shape]:
        (x, y), size = self.centre(row, column), self.cell_size()
        yield Box(x - size / 2, y - size / 2, size, size, self.squares[(row + column) % 2])


class ChessPicture(_ChequeredPicture):
    seats, squares = ("White", "Black"), ("#bd8a62", "#f0e0c0")

    def piece(self, symbol: str, x: float, y: float) -> Iterator[Shape]:
        outline = placed(_CHESSMEN[symbol.lower()], x, y, self.cell_size() / 20)
        yield Polygon(outline, "#fbf8ef" if symbol.isupper() else "#2c3238", "#1e2226")


class CheckersPicture(_ChequeredPicture):
    """Square 1 is at the top, as in books. Moves name squares, so each shows its number."""

    seats, squares, margin = ("Red", "White"), ("#e9dcbd", "#1c5d55"), 10

    def shape(self) -> tuple[int, int]:
        return 8, 8

    def labels(self) -> tuple[Sequence[str], Sequence[str]]:
        return (), ()

    def symbols(self) -> list[str]:
        cells = self.view["cells"].replace("b", "r").replace("B", "R")
        return [cells[cell // 2] if sum(divmod(cell, 8)) % 2 else "." for cell in range(64)]

    def lines(self) -> list[str]:
        rows = enumerate(super().lines())
        return [f"{line}   {4 * row + 1}-{4 * row + 4}" for row, line in rows]

    def square(self, row: int, column: int) -> Iterator[Shape]:
        yield from super().square(row, column)
        if (row + column) % 2:
            x, y = self.centre(row - 0.37, column - 0.35)
            yield Text(x, y, str(4 * row + column // 2 + 1), 9, "#b5d6cc")

    def piece(self, symbol: str, x: float, y: float) -> Iterator[Shape]:
        is_red, size = symbol in "rR", self.cell_size()
        fill, dish, edge = (
            ("#d94a2b", "#b9381d", "#6f1d0c") if is_red else ("#fbf4e2", "#e6d9b8", "#a08f68")
        )
        yield Disc(x, y, 0.36 * size, fill, edge)
        yield Disc(x, y, 0.25 * size, dish)
        if symbol.isupper():
            yield Polygon(placed(_CROWN, x, y, size / 20), GOLD, "#33291a")


class AnimalShogiPicture(_ChequeredPicture):
    seats, frame, squares = ("Day", "Night"), "#3f5a35", ("#cfe3ae", "#bfd89a")

    def lines(self) -> list[str]:
        return super().lines() + self._hands()

    def piece(self, symbol: str, x: float, y: float) -> Iterator[Shape]:
        is_day, scale = symbol.isupper(), self.cell_size() / 20
        fill, ink = ("#fffaea", "#3b2e14") if is_day else ("#283463", "#ffffff")
        yield Polygon(placed(_TILE, x, y, scale if is_day else -scale), fill, "#3b2e14")
        yield Text(x, y - 6, symbol.upper(), 26, ink)
        yield Text(x, y + 15, _ANIMALS[symbol.lower()], 11, ink)

    def size(self) -> tuple[int, int]:
        width, height = super().size()
        return width, height + _HAND_HEIGHT

    def board(self) -> Drawing:
        drawing = super().board()
        for seat, hand in enumerate(self._hands()):
            y = drawing.height - 32 + 18 * seat
            drawing.add(Text(drawing.width / 2, y, hand, 13, self.lettering))
        return drawing

    def _hands(self) -> list[str]:
        hands = zip(self.seats, self.view["hands"], strict=True)
        return [f"{seat} holds {' '.join(hand) or 'nothing'}" for seat, hand in hands]
