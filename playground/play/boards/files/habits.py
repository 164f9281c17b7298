"""What the board must know of a game and no file has to say, as a few random games show it."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from games.core import CHANCE, Entry
from games.core.file_game import FileGame
from games.core.grid_view import EMPTY, GridView, plain, read_grid
from playground.play.boards.files.notation import Move, Notation, find_notation

_GAMES, _STEPS_A_GAME, _STEPS = 12, 200, 600


class Playout(NamedTuple):
    """It has one state more than entries."""

    states: list[Any]
    log: list[Entry]


class Grid(Struct, frozen=True):
    """static/play/boards/file/types.d.ts explains the fields."""

    rows: int
    columns: int
    notation: Notation | None
    fills_from: str | None
    has_steps: bool
    is_restricted: bool
    stones: list[str]
    owners: dict[str, int]


class Habits:
    def __init__(self, game: FileGame) -> None:
        self._game = game
        self.playouts = _playouts(game)
        self.alternates = all(
            entry.actor == number % 2
            for each in self.playouts
            for number, entry in enumerate(each.log)
        )
        self.has_scores = game.seats == 1 or any(
            abs(score) > (game.actor(state) is None)
            for each in self.playouts
            for state in each.states
            for score in game.scores(state)
        )
        self.blank = EMPTY
        """What the file's views hold in an empty cell, if that is no usual blank."""
        self.grid: Grid | None = None
        self.has_extras = False
        if first := self.read_grid(self.playouts[0].states[0]):
            self.blank = _blank(first.cells, self._moves(first))
            self.grid = self._grid(first)

    def read_grid(self, state: Any) -> GridView | None:
        found = read_grid(plain(self._game.view(state)))
        if found is None or self.blank == EMPTY:
            return found
        return found._replace(cells=[EMPTY if each == self.blank else each for each in found.cells])

    def _moves(self, first: GridView) -> list[Move]:
        moves = []
        for playout in self.playouts:
            pairs = itertools.pairwise(map(self.read_grid, playout.states))
            for entry, (before, after) in zip(playout.log, pairs, strict=True):
                is_alike = before and after and before[:2] == after[:2] == first[:2]
                if before and after and is_alike and entry.actor != CHANCE:
                    moves.append(Move(*entry, before.cells, after.cells))
        return moves

    def _grid(self, first: GridView) -> Grid:
        moves, seats = self._moves(first), range(self._game.seats)
        notation = find_notation(first.rows, first.columns, moves)
        paths = [notation.path(move.action) if notation else [] for move in moves]
        self.has_extras = bool(first.rest) or not all(paths) or self._game.has_chance
        placed = [{each for seat, each in _placed(moves) if seat == own} for own in seats]
        is_by_cell = notation is not None and not notation.by_column
        return Grid(
            rows=first.rows,
            columns=first.columns,
            notation=notation,
            fills_from=_filled_end(moves, first.columns) if not is_by_cell else None,
            has_steps=any(len(path) == 2 for path in paths),
            is_restricted=is_by_cell and self._is_restricted(),
            stones=[min(each) if len(each) == 1 else "" for each in placed],
            owners=_owners(_placed(moves)) if len(seats) > 1 else {},
        )

    def _is_restricted(self) -> bool:
        for state in self.playouts[0].states:
            shown, count = self.read_grid(state), len(self._game.legal_actions(state))
            if shown and 0 < count < shown.cells.count(EMPTY):
                return True
        return False


def _playouts(game: FileGame) -> list[Playout]:
    luck, playouts = random.Random(1), list[Playout]()
    while len(playouts) < _GAMES and sum(len(each.log) for each in playouts) < _STEPS:
        states, log = [game.start({})], list[Entry]()
        while (actor := game.actor(states[-1])) is not None and len(log) < _STEPS_A_GAME:
            choices = game.legal_actions(states[-1]) or dict(game.chance_outcomes(states[-1]))
            log.append(Entry(actor, luck.choice(sorted(choices))))
            states.append(game.apply(states[-1], log[-1].action))
        playouts.append(Playout(states, log))
    return playouts


def _blank(start: list[str], moves: Sequence[Move]) -> str:
    """Without any usual blank, it is what fills the board until the seats' own marks come, or 0."""
    seen = {cell for move in moves for cell in move.after} | set(start)
    if EMPTY in seen:
        return EMPTY
    marks = {(move.seat, move.after[at]) for move in moves for at in move.changed}
    if len(set(start)) == 1 and len(set(_owners(marks).values())) == 2:
        return start[0]
    return "0" if "0" in seen else EMPTY


def _placed(moves: Sequence[Move]) -> set[tuple[int, str]]:
    """Each seat with the pieces that its moves have brought to an empty cell."""
    return {
        (move.seat, move.after[at])
        for move in moves
        for at in move.changed
        if move.before[at] == EMPTY
    }


def _owners(marks: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Empty if any mark is of both seats, as the numbers of a counting game are."""
    seats = defaultdict(set)
    for seat, mark in sorted(marks):
        seats[mark].add(seat)
    if any(len(each) > 1 for each in seats.values()):
        return {}
    return {mark: min(each) for mark, each in seats.items()}


def _filled_end(moves: Sequence[Move], columns: int) -> str | None:
    ends = Counter[str | None]()
    for move in moves:
        for at in (each for each in move.changed if move.before[each] == EMPTY):
            column = range(at % columns, len(move.before), columns)
            free = [each for each in column if move.before[each] == EMPTY]
            if len(free) > 1:
                ends[{free[0]: "top", free[-1]: "bottom"}.get(at)] += 1
    return next(iter(ends)) if len(ends) == 1 else None
