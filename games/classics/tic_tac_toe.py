"""Tic-tac-toe. A state is the nine cells, row by row from the top."""

from __future__ import annotations

from games.core import IllegalAction, Outcome

NAMES = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def full_line(cells: str) -> tuple[int, ...]:
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return a, b, c
    return ()


class TicTacToe:
    title = "Tic-tac-toe"
    actions = NAMES

    def start(self, settings: object) -> str:
        return "." * 9

    def actor(self, cells: str) -> int | None:
        return None if full_line(cells) or "." not in cells else 1 - cells.count(".") % 2

    def legal_actions(self, cells: str) -> list[str]:
        return [] if full_line(cells) else [NAMES[at] for at in range(9) if cells[at] == "."]

    def apply(self, cells: str, action: str) -> str:
        if action not in self.legal_actions(cells):
            raise IllegalAction("choose an empty cell")
        at = NAMES.index(action)
        return cells[:at] + "ox"[cells.count(".") % 2] + cells[at + 1 :]

    def view(self, cells: str) -> dict[str, object]:
        return {"rows": 3, "columns": 3, "cells": cells, "line": list(full_line(cells))}

    def outcome(self, cells: str) -> Outcome | None:
        if line := full_line(cells):
            winner = "xo".index(cells[line[0]])
            return Outcome((1 - winner, winner), winner)
        return None if "." in cells else Outcome((0, 0))


GAME = TicTacToe()
