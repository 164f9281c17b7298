"""Hexapawn (Gardner, 1962). A state is the nine cells, row by row from the top, and the seat."""

from __future__ import annotations

from games.core import IllegalAction, Outcome

State = tuple[str, int]

NAMES = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]
PAWNS = "wb"


class Hexapawn:
    title = "Hexapawn"
    actions = [
        f"{NAMES[start]}-{NAMES[end]}"
        for start in range(9)
        for end in range(9)
        if abs(start // 3 - end // 3) == 1 and abs(start % 3 - end % 3) <= 1
    ]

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
