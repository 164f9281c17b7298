"""The picture of backgammon. White is seat 0. Points are numbered for the seat on turn."""

from collections.abc import Iterator
from typing import Any

from games.pictures.base import Picture
from games.pictures.drawing import INK, Box, Disc, Drawing, Polygon, Shape, Text

_OFF, _BAR = 0, 25
_TOP, _BOTTOM = range(13, 25), range(12, 0, -1)
_LETTERS = "WR"
_PILE = 5
_POINT, _EDGE, _HEIGHT = 30, 22, 380
_CHECKERS = ("#fbf4e2", "#b3a27c", INK), ("#cf4527", "#6f1d0c", "#ffffff")
_LETTERING = "#e9dcbd"
_DOTS = {2: [(-1, 1)], 4: [(-1, 1), (1, 1)], 6: [(-1, 1), (1, 1), (1, 0)], 0: []}
"""Half of a die's dots. The others lie opposite, and an odd number has one in the middle."""


class BackgammonPicture(Picture):
    seats = "White", "Red"

    def __init__(self, game: Any, state: Any, near: int | None = None) -> None:
        """`near` is a seat to draw at the bottom, and to number the points for."""
        super().__init__(game, state)
        self._near = near or 0
        self._numbered_for = self.view["turn"] if near is None else near

    def caption(self) -> str:
        view, actor = self.view, self.game.actor(self.state)
        doing = {
            "opening": "Opening roll",
            "roll": "{on_turn} to roll",
            "dice": "{on_turn} is rolling",
            "move": "{on_turn} to play {dice}",
            "doubled": "{other} to take or pass",
            "beavered": "{on_turn} to take or pass",
            "resigned": "{on_turn} offers to resign",
        }
        now = super().caption()
        if actor is not None:
            now = doing[view["phase"]].format(
                on_turn=self.seat(view["turn"]),
                other=self.seat(1 - view["turn"]),
                dice="-".join(map(str, view["dice"] or ())),
            )
        caption = "{}, pips {}:{}, score {}:{}".format(now, *view["pips"], *view["score"])
        return f"{caption} of {view['length']}" if view["length"] else caption

    def lines(self) -> list[str]:
        lines = self.rows()
        for seat, side in enumerate(self.view["sides"]):
            lines.append(f"{self.seat(seat)}: {side[_BAR]} on the bar, {side[_OFF]} off")
        if (owner := self.view["cube_owner"]) is not None:
            lines.append(f"{self.seat(owner)} owns the cube at {self.view['cube']}")
        return lines

    def rows(self) -> list[str]:
        """The points as text, without any words."""

        def row(texts: list[str]) -> str:
            cells = [text.rjust(3) for text in texts]
            return f"{''.join(cells[:6])} |{''.join(cells[6:])}"

        def numbers(points: range) -> str:
            return row([str(self._number(point)) for point in points])

        def level(points: range, height: int) -> str:
            return row([self._letter(point, height) for point in points])

        lines = [numbers(_TOP), *(level(_TOP, height) for height in range(_PILE)), ""]
        lines += [*(level(_BOTTOM, height) for height in reversed(range(_PILE))), numbers(_BOTTOM)]
        return lines

    def board(self) -> Drawing:
        drawing = Drawing(14 * _POINT + 2 * _EDGE + 6, _HEIGHT)
        drawing.add(Box(0, 0, drawing.width, _HEIGHT, "#4a3022", 10))
        for column in (0, 7):
            drawing.add(Box(_x(column - 0.5), _EDGE, 6 * _POINT, _HEIGHT - 2 * _EDGE, "#1c5d55"))
        drawing.add(Box(_x(12.8), _EDGE, _POINT + 2, _HEIGHT - 2 * _EDGE, "#2c1b12", 4))
        for points in (_TOP, _BOTTOM):
            for index, point in enumerate(points):
                drawing.add(*self._point(point, _x(index + index // 6)))
        for seat, side in enumerate(self.view["sides"]):
            is_near = seat == self._near
            drawing.add(*_pile(seat, side[_BAR], _x(6), is_top=is_near, most=3, start=1.5))
            fill = _CHECKERS[seat][0]
            for number in range(side[_OFF]):
                y = _y(6 + 10 * number, is_top=not is_near)
                drawing.add(Box(_x(12.8) + 3, y - 4, _POINT - 4, 8, fill, 2))
        drawing.add(*self._dice(), *self._cube())
        return drawing

    def _number(self, point: int) -> int:
        return point if self._numbered_for == self._near else _BAR - point

    def _holder(self, point: int) -> tuple[int, int]:
        """The seat that stands on one of the near seat's points, and its number of checkers."""
        sides, near, far = self.view["sides"], self._near, 1 - self._near
        return (near, sides[near][point]) if sides[near][point] else (far, sides[far][_BAR - point])

    def _letter(self, point: int, height: int) -> str:
        seat, count = self._holder(point)
        if height == _PILE - 1 and count > _PILE:
            return str(count)
        return _LETTERS[seat] if height < count else "" if height else "."

    def _point(self, point: int, x: float) -> Iterator[Shape]:
        is_top, half = point in _TOP, _POINT / 2
        base, tip = _y(0, is_top), _y(4.8 * _POINT, is_top)
        colour = "#6aa392" if point % 2 else "#0f403b"
        yield Polygon([(x - half, base), (x + half, base), (x, tip)], colour)
        yield Text(x, _y(-_EDGE / 2, is_top), str(self._number(point)), 11, _LETTERING)
        yield from _pile(*self._holder(point), x, is_top, _PILE)

    def _dice(self) -> Iterator[Shape]:
        fill, _edge, ink = _CHECKERS[self.view["turn"]]
        column = 8.9 if self.view["turn"] == self._near else 1.9
        for index, die in enumerate(self.view["dice"] or ()):
            x, y = _x(column + 1.2 * index), _HEIGHT / 2
            yield Box(x - 14, y - 14, 28, 28, fill, 5)
            half = _DOTS[die - die % 2]
            for right, down in half + [(-a, -b) for a, b in half] + [(0, 0)] * (die % 2):
                yield Disc(x + 7.5 * right, y + 7.5 * down, 2.6, ink)

    def _cube(self) -> Iterator[Shape]:
        if (cube := self.view["cube"]) is not None:
            owner = self.view["cube_owner"]
            y = _HEIGHT / 2 if owner is None else _y(14, is_top=owner != self._near)
            yield Box(_x(6) - 13, y - 13, 26, 26, "#ffffff", 4)
            yield Text(_x(6), y, str(cube), 16 if cube < 100 else 9)


def _x(column: float) -> float:
    return _EDGE + _POINT * (column + 0.5)


def _y(inwards: float, is_top: bool) -> float:
    return _EDGE + inwards if is_top else _HEIGHT - _EDGE - inwards


def _pile(
    seat: int, count: int, x: float, is_top: bool, most: int, start: float = 0
) -> Iterator[Shape]:
    fill, edge, ink = _CHECKERS[seat]
    for height in range(min(count, most)):
        y = _y((_POINT - 1) * (start + height + 0.5), is_top)
        yield Disc(x, y, _POINT / 2 - 1, fill, edge)
        if height == most - 1 and count > most:
            yield Text(x, y, str(count), 15, ink)
