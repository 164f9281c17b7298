"""Connect Four. An action is a column, from "1" to "7".

Each seat's discs are the bits of one number: bit 7 * column + row, with row 0 at the bottom.
The seventh bit of a column stays empty, so that no line runs on into the next column.
"""

from __future__ import annotations

from typing import NamedTuple

from games.core import IllegalAction, Outcome

BOTTOM = {str(column + 1): 1 << 7 * column for column in range(7)}
TOP = [(action, bottom << 5) for action, bottom in BOTTOM.items()]
FLOOR = sum(BOTTOM.values())
BOARD = FLOOR * 0b111111
ODD_ROWS = FLOOR * 0b010101  # the first, third and fifth
CELLS = [1 << 7 * column + row for row in range(5, -1, -1) for column in range(7)]
STEPS = (1, 7, 6, 8)  # to the next cell of a column, of a row, and of each diagonal
MIDDLE, NEAR_MIDDLE = 0b111111 << 21, 0b011110 * (1 << 14 | 1 << 21 | 1 << 28)


class State(NamedTuple):
    first: int = 0
    second: int = 0
    turn: int | None = 0  # None once the game is over


def fours(discs: int) -> int:
    """The discs that are part of four in a line."""
    found = 0
    for step in STEPS:
        pairs = discs & discs >> step
        if starts := pairs & pairs >> 2 * step:
            found |= starts | starts << step | starts << 2 * step | starts << 3 * step
    return found


def threats(discs: int) -> int:
    """The cells, free or not, that would complete four in a line."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in STEPS[1:]:
        before, after = discs << step, discs >> step
        found |= before & before << step & (after | before << 2 * step)
        found |= after & after >> step & (before | after >> 2 * step)
    return found


def count(cells: int) -> int:
    return bin(cells).count("1")


class ConnectFour:
    title = "Connect Four"
    actions = list(BOTTOM)

    def start(self, settings: object) -> State:
        return State()

    def actor(self, state: State) -> int | None:
        return state.turn

    def legal_actions(self, state: State) -> list[str]:
        taken = state.first | state.second
        return [] if state.turn is None else [action for action, top in TOP if not taken & top]

    def apply(self, state: State, action: str) -> State:
        first, second, turn = state
        taken, bottom = first | second, BOTTOM.get(action, 0)
        disc = (taken + bottom) & bottom * 0b111111  # The carry runs up to the first free cell.
        if turn is None or not disc:
            raise IllegalAction("choose a column that is not full")
        first, second = (first, second | disc) if turn else (first | disc, second)
        is_over = fours(second if turn else first) or taken | disc == BOARD
        return State(first, second, None if is_over else 1 - turn)

    def view(self, state: State) -> dict[str, object]:
        cells = "".join(
            "r" if state.first & at else "y" if state.second & at else "." for at in CELLS
        )
        won = fours(state.first) | fours(state.second)
        line = [number for number, at in enumerate(CELLS) if won & at]
        return {"rows": 6, "columns": 7, "cells": cells, "line": line}

    def outcome(self, state: State) -> Outcome | None:
        if state.turn is not None:
            return None
        if fours(state.first):
            return Outcome((1, 0), winner=0)
        return Outcome((0, 1), winner=1) if fours(state.second) else Outcome((0, 0))

    def evaluate(self, state: State) -> float:
        """When the board fills up, the first seat gets the odd rows and the second the even."""
        first, second, turn = state
        free = BOARD & ~(first | second)
        playable = (first | second) + FLOOR
        ours, theirs = threats(first) & free, threats(second) & free
        if (theirs if turn else ours) & playable:
            return -9 if turn else 9
        ours, theirs = ours & ~playable, theirs & ~playable
        # A threat right above the other seat's never comes into play.
        ours, theirs = ours & ~(theirs << 1), theirs & ~(ours << 1)
        lead = 4 * (count(ours) - count(theirs))
        lead += 9 * count(ours & ODD_ROWS) - 7 * count(theirs & ~ODD_ROWS)
        lead += 2 * (count(first & MIDDLE) - count(second & MIDDLE))
        lead += count(first & NEAR_MIDDLE) - count(second & NEAR_MIDDLE)
        return lead / 25


GAME = ConnectFour()
