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


CROSS = """<g fill="#1f5fbf"><path d="M-29-25q1-7 8-4C-3-14 14 5 29 24q1 5-5 5C7 11-10-6-29-25z"/>
<path d="M22-29q7-1 7 6C11-9-7 9-22 29q-6 1-6-4C-14 5 3-13 22-29z"/></g>"""
NOUGHT = """<path fill="#d1432b" d="M9-31C-13-35-31-19-31 2-30 20-16 31 1 31 19 30 31 17 31 0
30-15 21-25 6-27q-5 1 0 4C18-19 24-11 24 0 23 13 14 22 1 22-12 22-22 13-22 1-21-15-8-27 9-28z"/>"""
PAPER = """<rect x="-48" y="-46.5" width="96" height="95" rx="8" fill="#cfc3a6"/>
<rect x="-48" y="-48" width="96" height="94.5" rx="8" fill="#fbf6e7"/>
<path d="M-48-24H48M-48 0H48M-48 24H48M-24-48V46M0-48V46M24-48V46" stroke="#dbe4ea"
stroke-width=".7"/>"""
TURN = "X moves first. Put your mark into an empty cell."
GOAL = "Three of your marks in a line win: across, down or diagonally."
DRAW = "If the board fills up without such a line, it is a draw."


class TicTacToe:
    title = "Tic-tac-toe"
    actions = NAMES
    summary = "Three in a line. Small enough to solve."
    rules = (TURN, GOAL, DRAW)
    sides = ("X", "O")
    art = {
        "pieces": {"x": CROSS, "o": NOUGHT},
        "cell": PAPER,
        "frame": "#33474f",
        "colors": ("#1f5fbf", "#d1432b"),
    }
    translations = {
        "de": {
            title: "Tic-Tac-Toe",
            summary: "Drei in einer Reihe. Klein genug, um es zu lösen.",
            TURN: "X beginnt. Setze dein Zeichen in ein leeres Feld.",
            GOAL: "Drei eigene Zeichen in einer Reihe gewinnen: waagerecht, senkrecht oder schräg.",
            DRAW: "Ist das Brett voll und keine solche Reihe entstanden, endet die Partie remis.",
        }
    }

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
