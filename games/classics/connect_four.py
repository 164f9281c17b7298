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


DISC = """<circle r="43" fill="{0}"/><circle r="29" fill="{1}"/>
<path d="M-29 0a29 29 0 0 1 58 0a29 26 0 0 0-58 0" opacity=".22"/>
<path d="M-29 0a29 29 0 0 0 58 0a29 27 0 0 1-58 0" fill="#fff" opacity=".5"/>"""
RING = '<circle r="13" fill="none" stroke="#f4786b" stroke-width="5"/>'
STAR = '<path d="M0-17 5-6 16-5 8 3 10 14 0 9-10 14-8 3-16-5-5-6z" fill="#ffe88a"/>'
HOLE = """<path d="M-51-51H51V51H-51zM-39 0a39 39 0 1 0 78 0a39 39 0 1 0-78 0" fill="#1c5cc4"
fill-rule="evenodd"/><path d="M-39 0a39 39 0 0 1 78 0a39 34 0 0 0-78 0" opacity=".3"/>
<circle r="40" fill="none" stroke="#12408f" stroke-width="2.5"/>
<path d="M-36 23a43 43 0 0 0 72 0" fill="none" stroke="#5b92ea" stroke-width="2.5"
stroke-linecap="round"/>"""
GOAL = "Four of your discs in a line win: across, down or diagonally."
TURN = "Red moves first. Drop a disc into a column that is not full. It falls as far as it can."
DRAW = "If the board fills up without such a line, it is a draw."


class ConnectFour:
    title = "Connect Four"
    actions = list(BOTTOM)
    summary = "Drop discs until four are in a line."
    rules = (TURN, GOAL, DRAW)
    sides = ("Red", "Yellow")
    art = {
        "pieces": {
            "r": DISC.format("#e03a2f", "#c92c22") + RING,
            "y": DISC.format("#ffcf24", "#eeb400") + STAR,
        },
        "cell": '<circle r="45" fill="#0f1f3d"/>',
        "front": HOLE,
        "frame": "#1c5cc4",
        "colors": ("#d6342a", "#ffcf24"),
    }
    translations = {
        "de": {
            title: "Vier gewinnt",
            summary: "Wirf Steine ein, bis vier in einer Reihe liegen.",
            TURN: "Rot beginnt. Wirf einen Stein in eine Spalte, die nicht voll ist. Er fällt, so "
            "weit er kann.",
            GOAL: "Vier eigene Steine in einer Reihe gewinnen: waagerecht, senkrecht oder schräg.",
            DRAW: "Ist das Brett voll und keine solche Reihe entstanden, endet die Partie remis.",
            "Red": "Rot",
            "Yellow": "Gelb",
        }
    }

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
