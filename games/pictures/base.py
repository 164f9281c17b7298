"""What every picture of a state can do, and how a game without art of its own looks."""

import functools
import json
import textwrap
from typing import TYPE_CHECKING, Any

from games.core import CHANCE, Json
from games.pictures.drawing import PAPER, Box, Drawing, Text, fitting_size

if TYPE_CHECKING:  # The rules of 2048 load without NumPy.
    import numpy as np
    from numpy.typing import NDArray

_CAPTION_HEIGHT = 32
_WIDTH, _LINE_HEIGHT, _MOST_LINES, _MOST_LETTERS = 400, 24, 8, 60


class Picture:
    """One state of a game. Subclasses give their own `caption`, `lines` and `board`."""

    seats: tuple[str, ...] = ()

    def __init__(self, game: Any, state: Any) -> None:
        self.game, self.state = game, state
        self.name = getattr(game, "name", type(game).__name__)

    @functools.cached_property
    def view(self) -> Json:
        return dict(self.game.view(self.state))

    def caption(self) -> str:
        """Whose turn it is, or how the game has ended."""
        if outcome := self.game.outcome(self.state):
            if len(outcome.scores) == 1:
                return f"Game over, score {outcome.scores[0]}"
            return "Draw" if outcome.winner is None else f"{self.seat(outcome.winner)} has won"
        actor = self.game.actor(self.state)
        return "Chance to move" if actor == CHANCE else f"{self.seat(actor)} to move"

    def lines(self) -> list[str]:
        """The board as text."""
        return [f"{key}: {plain(value)}" for key, value in self.view.items()]

    def board(self) -> Drawing:
        """Its size is the same throughout a game, as the frames of a video need."""
        lines = [part for line in self.lines() for part in textwrap.wrap(line, _MOST_LETTERS)]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["..."]
        drawing = Drawing(_WIDTH, _LINE_HEIGHT * (_MOST_LINES + 1))
        drawing.add(Box(0, 0, drawing.width, drawing.height, "#dcede8", 10))
        for number, line in enumerate(lines):
            y = drawing.height / 2 + _LINE_HEIGHT * (number - (len(lines) - 1) / 2)
            drawing.add(Text(_WIDTH / 2, y, line, fitting_size(line, _WIDTH - 16, 20)))
        return drawing

    def seat(self, number: int) -> str:
        """A one-file game may name its `sides`."""
        names = self.seats or getattr(getattr(self.game, "own", self.game), "sides", None) or ()
        return str(names[number]) if number < len(names) else f"Seat {number}"

    def summary(self) -> str:
        """One line, for a state's `repr`."""
        return f"<{self.name}: {self.caption()}>"

    def svg(self) -> str:
        return self._with_caption().svg(f"{self.name}: {self.caption()}")

    def pixels(self) -> "NDArray[np.uint8]":
        """By row, column and colour. Needs the extra `gym`."""
        from games.pictures.raster import pixels_of

        return pixels_of(self._with_caption())

    def __repr__(self) -> str:
        return "\n".join([*(line.rstrip() for line in self.lines()), self.caption()])

    def _repr_svg_(self) -> str:
        return self.svg()

    def _with_caption(self) -> Drawing:
        board, caption = self.board(), self.caption()
        # Video codecs want even sizes.
        width, height = (side + side % 2 for side in (board.width, board.height + _CAPTION_HEIGHT))
        size = fitting_size(caption, width - 8, 15)
        words = Text(width / 2, height - _CAPTION_HEIGHT / 2, caption, size)
        return Drawing(width, height, [Box(0, 0, width, height, PAPER, 10), *board.shapes, words])


def plain(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
