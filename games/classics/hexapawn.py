"""Hexapawn (Gardner, 1962). A state is the nine cells, row by row from the top, and the seat."""

from __future__ import annotations

from games.core import IllegalAction, Outcome

State = tuple[str, int]

NAMES = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]
PAWNS = "wb"

PAWN = """<ellipse cx="2" cy="37" rx="28" ry="5" opacity=".22"/>
<g fill="{0}" stroke="#1b1714" stroke-width="2" stroke-linejoin="round">
<path d="M-17 25C-9 17-7 7-7-4H7C7 7 9 17 17 25z"/><circle cy="-22" r="14"/>
<rect x="-14" y="-10" width="28" height="7" rx="3.5"/>
<path d="M-25 37v-5a8 8 0 0 1 8-8h34a8 8 0 0 1 8 8v5z"/></g>
<path d="M-9-23a9 9 0 0 1 8-8M-3 2C-3 9-5 15-9 20M-19 32q0-3 3-3h8" fill="none" stroke="{1}"
stroke-width="2.2" stroke-linecap="round"/>"""
SQUARE = '<rect x="-50" y="-50" width="100" height="100" fill="{0}"/>'
TURN = "White moves first. A pawn steps straight ahead to an empty square, or captures diagonally."
GOAL = "You win by reaching the far row, or when your opponent has no move."


class Hexapawn:
    title = "Hexapawn"
    actions = [
        f"{NAMES[start]}-{NAMES[end]}"
        for start in range(9)
        for end in range(9)
        if abs(start // 3 - end // 3) == 1 and abs(start % 3 - end % 3) <= 1
    ]
    summary = "Six pawns, and a race to the far row."
    rules = (TURN, GOAL)
    sides = ("White", "Black")
    art = {
        "pieces": {"w": PAWN.format("#fffaee", "#d9cdb2"), "b": PAWN.format("#343941", "#8d96a3")},
        "cell": SQUARE.format("#f0e0c0"),
        "dark_cell": SQUARE.format("#bd8a62"),
        "frame": "#4a3022",
        "colors": ("#fffaee", "#343941"),
        "turns": True,
    }
    translations = {
        "de": {
            summary: "Sechs Bauern und ein Wettlauf zur letzten Reihe.",
            TURN: "Weiß beginnt. Bauern ziehen geradeaus auf ein leeres Feld oder schlagen schräg.",
            GOAL: "Du gewinnst, wenn du die letzte Reihe erreichst oder dein Gegenüber nicht mehr "
            "ziehen kann.",
            "White": "Weiß",
            "Black": "Schwarz",
        }
    }

    def start(self, settings: object) -> State:
        return "bbb...www", 0

    def actor(self, state: State) -> int | None:
        return state[1] if self.legal_actions(state) else None

    def legal_actions(self, state: State) -> list[str]:
        cells, seat = state
        if "w" in cells[:3] or "b" in cells[6:]:
            return []
        actions = []
        for start in (at for at in range(9) if cells[at] == PAWNS[seat]):
            for aside in (-1, 0, 1):
                end = start + (3 if seat else -3) + aside
                if 0 <= start % 3 + aside < 3 and cells[end] == (PAWNS[1 - seat] if aside else "."):
                    actions.append(f"{NAMES[start]}-{NAMES[end]}")
        return actions

    def apply(self, state: State, action: str) -> State:
        if action not in self.legal_actions(state):
            raise IllegalAction("a pawn steps straight ahead, or captures diagonally")
        cells, seat = list(state[0]), state[1]
        start, end = map(NAMES.index, action.split("-"))
        cells[start], cells[end] = ".", PAWNS[seat]
        return "".join(cells), 1 - seat

    def view(self, state: State) -> dict[str, object]:
        return {"rows": 3, "columns": 3, "cells": state[0]}

    def outcome(self, state: State) -> Outcome | None:
        loser = state[1]
        return None if self.legal_actions(state) else Outcome((loser, 1 - loser), 1 - loser)


GAME = Hexapawn()
