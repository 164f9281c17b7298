"""How bad a move was, and what a player can see of the reason.

The grade comes from the bot's dangers. A network gives no reason, so that comes from the boards.
"""

import itertools
from collections.abc import Iterator
from typing import Literal

from games.core.phrases import Numeral, Phrase
from games.twenty48 import Cells, SpawnRule, State, slide
from games.twenty48.board import is_stuck, size_of

Grade = Literal["blunder", "error", "inaccuracy"]

# The least danger that a move adds, and the least factor by which it raises it.
_GRADES: dict[Grade, tuple[float, float]] = {
    "blunder": (0.05, 1.5),
    "error": (0.005, 1.5),
    "inaccuracy": (0.001, 2),
}
_NOTABLE_ENDING = 0.02
_LEAST_CORNER_TILE = 64


def grade_of(played: float, best: float) -> Grade | None:
    """From the danger after the move that was played, and after the best one."""
    for grade, (added, factor) in _GRADES.items():
        if played - best >= added and played >= factor * best:
            return grade
    return None


def reason_for(state: State, played: str, better: str) -> Phrase:
    """The plainest way in which the better move leaves the better board."""
    own, other = (slide(state.cells, direction).cells for direction in (played, better))
    ends, would_end = (_chance_of_ending(cells, state.rules.spawn) for cells in (own, other))
    if ends == 1 > would_end:
        return Phrase("After this move, any new tile ends the game.")
    if ends - would_end >= _NOTABLE_ENDING:
        return Phrase(
            "After this move, the new tile ends the game %(count)s times in 100.",
            count=Numeral(round(100 * ends)),
        )
    largest = max(state.cells)
    has_corner = [_has_largest_in_corner(cells) for cells in (state.cells, own, other)]
    if largest >= _LEAST_CORNER_TILE and has_corner == [True, False, True]:
        return Phrase("This move takes the %(tile)s out of its corner.", tile=largest)
    if other.count(0) > own.count(0):
        return Phrase(
            "The better move merges more, and leaves %(more)s free cells instead of %(fewer)s.",
            more=other.count(0),
            fewer=own.count(0),
        )
    if (pair := _largest_pair(other)) > _largest_pair(own):
        return Phrase("The better move lines up two tiles of %(tile)s, ready to merge.", tile=pair)
    if _roughness(other) < _roughness(own):
        return Phrase("The better move keeps tiles of similar size closer together.")
    return Phrase("The boards look alike, but the bot expects more trouble from this one.")


def _chance_of_ending(cells: Cells, spawn: SpawnRule) -> float:
    """That the next tile leaves no move, which it can only do on the last free cell."""
    fatal = [weight for tile, weight in spawn if is_stuck(tuple(each or tile for each in cells))]
    return sum(fatal) / sum(dict(spawn).values()) if cells.count(0) == 1 else 0


def _has_largest_in_corner(cells: Cells) -> bool:
    size = size_of(cells)
    return max(cells) in (cells[0], cells[size - 1], cells[-size], cells[-1])


def _neighbours(cells: Cells) -> Iterator[tuple[int, int]]:
    """The tiles that would meet in a row or a column."""
    size = size_of(cells)
    for line in range(size):
        for tiles in (cells[line * size : (line + 1) * size], cells[line::size]):
            yield from itertools.pairwise(filter(None, tiles))


def _largest_pair(cells: Cells) -> int:
    return max((one for one, other in _neighbours(cells) if one == other), default=0)


def _roughness(cells: Cells) -> int:
    return sum(abs(one.bit_length() - other.bit_length()) for one, other in _neighbours(cells))
