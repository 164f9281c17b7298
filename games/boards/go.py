"""Go with area scoring. Every stone on the board at the end counts as alive."""

import itertools
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.boards.grid.game import Cells, GridGame, Kernels, State, Symmetry, turns_and_mirrors
from games.boards.grid.position import (
    MAX_CELLS,
    NOWHERE,
    Planes,
    Position,
    add_move,
    area,
    end_turn,
    finish,
    kernel,
    mixed,
    steps_by_size,
)
from games.core import Json
from games.core.kernels import int64
from games.core.phrases import Phrase

_ENDINGS = ("passes", "repetition", "move_limit")
_PASSES, _REPETITION, _MOVE_LIMIT = range(1, 4)
KOMI = 7.5
_STEPS = steps_by_size(((-1, 0), (0, -1), (0, 1), (1, 0)))
# A stone's mark counts its group's liberties, up to this many.
_PLENTY = 4
_UNSEEN = 2

Points = NDArray[np.int8]


@kernel
def _gather(position: Position, start: int, group: Points, visits: Points) -> tuple[int, ...]:
    """Fill `group` with the points that are like `start` and connected to it.

    Returns their number, and of the points around them how many are empty, the mover's and the
    opponent's. `visits` notes for each point which start last reached it.
    """
    kind, label = position.cells[start], start + 1
    group[0], visits[start] = start, label
    count, done, empty, own, other = 1, 0, 0, 0, 0
    while done < count:
        for direction in range(4):
            at = _STEPS[position.rows, group[done], direction]
            if at == NOWHERE or visits[at] == label:
                continue
            visits[at], found = label, position.cells[at]
            if found == kind:
                group[count] = at
                count += 1
            else:
                empty, own, other = empty + (found == 0), own + (found > 0), other + (found < 0)
        done += 1
    return count, empty, own, other


@kernel
def _count_liberties(position: Position) -> None:
    group, visits = np.empty(MAX_CELLS, np.int8), np.zeros(MAX_CELLS, np.int8)
    position.marks[:] = 0
    for cell in range(area(position)):
        if position.cells[cell] and not position.marks[cell]:
            count, liberties, _, _ = _gather(position, cell, group, visits)
            for index in range(count):
                position.marks[group[index]] = min(liberties, _PLENTY)


@kernel
def _owners(position: Position) -> Points:
    """For whom each point counts: 1 for the mover, -1 for the opponent, 0 for neither."""
    group, visits = np.empty(MAX_CELLS, np.int8), np.zeros(MAX_CELLS, np.int8)
    owners = np.empty(area(position), np.int8)
    for cell in range(area(position)):
        owners[cell] = position.cells[cell] or _UNSEEN
    for cell in range(area(position)):
        if owners[cell] == _UNSEEN:
            count, _, own, other = _gather(position, cell, group, visits)
            for index in range(count):
                owners[group[index]] = int(own > 0) - int(other > 0)
    return owners


@kernel
def _lead(position: Position, owners: Points) -> float:
    lead = KOMI if position.plies % 2 else -KOMI
    for owner in owners:
        lead += owner
    return lead


@kernel
def _would_breathe(position: Position, cell: int) -> bool:
    for direction in range(4):
        at = _STEPS[position.rows, cell, direction]
        if at != NOWHERE:
            stone, in_atari = position.cells[at], position.marks[at] == 1
            if stone == 0 or (stone < 0) == in_atari:
                return True
    return False


@kernel
def _was_seen(position: Position) -> bool:
    """Note the stones. Whose move it is does not matter."""
    digest, black, matches = np.uint64(0), 1 - position.plies % 2 * 2, 0
    for cell in range(area(position)):
        digest = mixed(digest, position.cells[cell] * black)
    position.seen[position.plies] = digest
    for ply in range(position.plies):
        matches += position.seen[ply] == digest
    return matches > 0


@kernel
def _list_moves(position: Position) -> None:
    _count_liberties(position)
    position.move_count = 0
    for cell in range(area(position)):
        if position.cells[cell] == 0 and cell != position.ko and _would_breathe(position, cell):
            add_move(position, cell)
    add_move(position, area(position))
    if _was_seen(position) and not position.quiet:
        finish(position, _REPETITION, 1)
    elif position.quiet == 2 or position.plies == 2 * area(position):
        reason = _PASSES if position.quiet == 2 else _MOVE_LIMIT
        finish(position, reason, _lead(position, _owners(position)))


@kernel
def _capture(position: Position, stone: int) -> int:
    group = np.empty(MAX_CELLS, np.int8)
    count = _gather(position, stone, group, np.zeros(MAX_CELLS, np.int8))[0]
    for index in range(count):
        position.cells[group[index]] = 0
    return count


@kernel
def _place(position: Position, cell: int) -> None:
    is_surrounded, captured, taken = True, 0, NOWHERE
    for direction in range(4):
        at = _STEPS[position.rows, cell, direction]
        if at != NOWHERE:
            is_surrounded &= position.cells[at] < 0
            if position.cells[at] < 0 and position.marks[at] == 1:
                captured, taken = captured + _capture(position, int64(at)), at
    position.cells[cell] = 1
    if is_surrounded and captured == 1:
        position.ko = taken


@kernel
def _play(position: Position, action: int) -> None:
    position.ko = NOWHERE
    position.quiet = position.quiet + 1 if action == area(position) else 0
    if not position.quiet:
        _place(position, action)
    end_turn(position, action)
    _list_moves(position)


@kernel
def _observe(position: Position, planes: Planes) -> None:
    owners = _owners(position)
    is_ahead, plies_left = _lead(position, owners) > 0, 2 * area(position) - position.plies
    for cell in range(area(position)):
        stone = position.cells[cell]
        if stone:
            planes[cell, position.marks[cell] - 1 + _PLENTY * (stone < 0)] = 1
        planes[cell, 8], planes[cell, 9] = owners[cell] > 0, owners[cell] < 0
        planes[cell, 10], planes[cell, 11] = 1, position.plies % 2
        planes[cell, 12], planes[cell, 13] = position.quiet, is_ahead
        planes[cell, 14] = plies_left < position.rows
    for index in range(position.move_count - 1):
        planes[position.moves[index], 15] = 1


class _Go(GridGame):
    name = "go"
    notation = re.compile(r"[a-hj][1-9]|pass")
    kernels = Kernels(_list_moves, _play, _observe)
    endings = _ENDINGS
    pieces, planes, extras = "bw", 16, ("pass",)
    files, counts_rows_upwards = "abcdefghj", True

    def opening(self, settings: Any) -> State:
        return self.arrange(["." * settings.size] * settings.size)

    def symmetries(self, grid: Cells) -> list[Symmetry]:
        return turns_and_mirrors(grid, self.planes)

    def board(self, state: State) -> Json:
        position = state.position
        owners, ko = self.letters(position, _owners(state.unpacked()[0])), position["ko"]
        return super().board(state) | {
            "ko": None if ko == NOWHERE else self.cell_names(position, 0)[ko],
            "area": owners,
            "score": [owners.count("b"), owners.count("w") + KOMI],
            "repeats": self._repeating(state),
        }

    def why_illegal(self, state: State, action: str) -> str:
        names, position = self.cell_names(state.position, 0), state.position
        if action not in names or position["cells"][names.index(action)]:
            return Phrase("%(action)s is not an empty point of this board", action=action)
        if names.index(action) == position["ko"]:
            return Phrase("%(action)s takes a ko back at once", action=action)
        return Phrase("a stone on %(action)s would have no liberty", action=action)

    def _repeating(self, state: State) -> list[str]:
        """As one batch, since a bot's line holds a view for every legal move."""
        moves = state.position["moves"][: state.position["move_count"]].tolist()
        batch = np.frombuffer(bytearray(state.packed * len(moves)), state.position.dtype)
        for position, move in zip(batch, moves, strict=True):
            self.kernels.play(position, move)
        repeats = batch["ending"] == self.endings.index("repetition") + 1
        return list(itertools.compress(self.moves(state), repeats)) if repeats.any() else []


GO = _Go()
