"""The story of one game: its danger over the moves, and the moments that are worth a replay."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from games.twenty48 import Cells, State, slide

CLIP_MOVES = 24
KEPT_MERGES = 6
KEPT_ESCAPES = 3
CLOSE_CALL = 0.25
"""The least danger from which getting away is a moment."""

_SMALLEST_MERGE = 64
_MOVES_AFTER_PEAK = 16
_MAX_DANGERS = 160


class Position(NamedTuple):
    """A board with its new tile, and the move that led to it."""

    action: str
    cells: Cells
    score: int


class Stretch(NamedTuple):
    """Moves in a row, each with the board and the score after it, and its danger if known."""

    actions: str
    boards: Sequence[Cells] | NDArray[np.int64]
    scores: Sequence[int]
    dangers: Sequence[float | None]

    def position(self, index: int) -> Position:
        cells = tuple(map(int, self.boards[index]))
        return Position(self.actions[index], cells, self.scores[index])


class Moment(msgspec.Struct, frozen=True):
    """A clip that ends with move number `move`. It plays `steps` from `cells` and `score`."""

    kind: Literal["merge", "escape", "end"]
    value: float
    """The tile that was made, the danger that was survived, or the final score."""
    move: int
    cells: Cells
    score: int
    steps: str
    """Directions and new tiles in turn, as in a game's record: `N 2@5 W 4@3`."""


class Story(msgspec.Struct):
    """`dangers` holds the highest of every `stride` moves from move `start` on."""

    start: int = 0
    stride: int = 1
    dangers: list[float] = []
    moments: list[Moment] = []
    earlier_end: Moment | None = None
    """How the game before this one ended."""
    peak: float = 0.0
    """The highest danger of a close call that is not over yet."""
    peak_move: int = 0

    def next_game(self) -> "Story":
        ends = [each for each in self.moments if each.kind == "end"]
        return Story(earlier_end=ends[0] if ends else None)


class StoryWriter:
    """Adds to a story, given every move from `state` on. `recent` leads up to the last of them."""

    def __init__(self, story: Story, state: State, recent: Sequence[Position] = ()) -> None:
        self.story = story
        self._move, self._largest = state.moves, max(state.cells)
        self.recent = list(recent) or [Position("", state.cells, state.score)]

    def add(self, stretch: Stretch) -> None:
        before = self.recent[-1].score
        for index, (score, danger) in enumerate(zip(stretch.scores, stretch.dangers, strict=True)):
            self._move += 1
            if score - before >= _SMALLEST_MERGE and 2 * (score - before) >= self._largest:
                self._note_merge(self._clip(stretch, index))
            before = score
            if danger is not None:
                self._note_danger(danger)
                if self.story.peak and self._has_escaped(danger):
                    self._keep("escape", self.story.peak, self._clip(stretch, index), KEPT_ESCAPES)
                    self.story.peak = 0.0
        self.recent = self._clip(stretch, len(stretch.actions) - 1)

    def end(self) -> None:
        if self.story.dangers:
            self.story.dangers[-1] = 1.0
        self._keep("end", self.recent[-1].score, self.recent, 1)

    def _clip(self, stretch: Stretch, last: int) -> list[Position]:
        own = [stretch.position(index) for index in range(max(0, last - CLIP_MOVES), last + 1)]
        return [*self.recent, *own][-CLIP_MOVES - 1 :]

    def _note_merge(self, clip: list[Position]) -> None:
        """It matters if it makes a tile of at least half the largest."""
        before, action = clip[-2].cells, clip[-1].action
        tile = max(Counter(slide(before, action).cells) - Counter(before))
        self._largest = max(self._largest, tile)
        if tile < _SMALLEST_MERGE or 2 * tile < self._largest:
            return
        # A chain of merges is one moment, named after its last.
        self.story.moments = [
            each
            for each in self.story.moments
            if each.kind != "merge" or each.value >= tile or self._move - each.move >= CLIP_MOVES
        ]
        self._keep("merge", tile, clip, KEPT_MERGES)

    def _note_danger(self, danger: float) -> None:
        story = self.story
        dangers = story.dangers
        if self._move - story.start <= len(dangers) * story.stride:
            if danger > dangers[-1]:
                dangers[-1] = round(danger, 4)
        else:
            if len(dangers) == _MAX_DANGERS:
                story.dangers = list(map(max, dangers[::2], dangers[1::2]))
                story.stride *= 2
            story.dangers.append(round(danger, 4))
        if danger >= CLOSE_CALL and danger > self.story.peak:
            self.story.peak, self.story.peak_move = danger, self._move

    def _has_escaped(self, danger: float) -> bool:
        return danger < CLOSE_CALL / 2 and self._move - self.story.peak_move >= _MOVES_AFTER_PEAK

    def _keep(
        self, kind: Literal["merge", "escape", "end"], value: float, clip: list[Position], most: int
    ) -> None:
        """Of each kind, those of the `most` highest values stay."""
        steps = " ".join(map(_step, clip, clip[1:]))
        new = Moment(kind, round(value, 4), self._move, clip[0].cells, clip[0].score, steps)
        moments = [*self.story.moments, new]
        alike = sorted((each for each in moments if each.kind == kind), key=lambda each: each.value)
        self.story.moments = [each for each in moments if each not in alike[:-most]]


def new_tile_cell(before: Cells, after: Position) -> int:
    slid = slide(before, after.action).cells
    [cell] = [cell for cell, tile in enumerate(after.cells) if tile != slid[cell]]
    return cell


def _step(before: Position, after: Position) -> str:
    cell = new_tile_cell(before.cells, after)
    return f"{after.action} {after.cells[cell]}@{cell}"
