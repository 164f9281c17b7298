"""One-file games as teachers write them, none of them with the board in mind."""

import re
from pathlib import Path

from tests.support.server import ROOT

_HEAD = "from functools import cache\nfrom games.core import CHANCE, IllegalAction, Outcome\n"

# Zeros and player numbers in a list of rows, "cols", and actions such as "(0, 2)".
THREE_IN_FIVE = """
LINES = [[(r + i * dr, c + i * dc) for i in range(3)] for r in range(4) for c in range(5)
         for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]]
LINES = [line for line in LINES if line[-1][0] < 4 and 0 <= line[-1][1] < 5]
NAMES = [(str((r, c)), r, c) for r in range(4) for c in range(5)]
class Game:
    def start(self, settings):
        return ((0,) * 5,) * 4, 1
    @cache
    def winner(self, board):
        for (r, c), *rest in LINES:
            if board[r][c] and all(board[y][x] == board[r][c] for y, x in rest):
                return board[r][c]
    def actor(self, state):
        return state[1] - 1 if self.legal_actions(state) else None
    def legal_actions(self, state):
        free = [name for name, r, c in NAMES if not state[0][r][c]]
        return [] if self.winner(state[0]) else free
    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("no")
        board = [list(row) for row in state[0]]
        board[int(action[1])][int(action[4])] = state[1]
        return tuple(map(tuple, board)), 3 - state[1]
    def view(self, state):
        return {"rows": 4, "cols": 5, "cells": state[0], "turn": f"<b>player {state[1]}</b>"}
    def outcome(self, state):
        if won := self.winner(state[0]):
            return Outcome((2 - won, won - 1), won - 1)
        return None if self.legal_actions(state) else Outcome((0, 0))
"""

PIG = """
class Game:
    "A state is both scores, the turn's total, the seat, and whether the die is rolling."
    rules = "Roll as often as you dare. A 1 loses the turn's total.\\n\\nThe first to 20 wins."
    def start(self, settings):
        return (0, 0), 0, 0, False
    def actor(self, state):
        return None if max(state[0]) >= 20 else CHANCE if state[3] else state[2]
    def legal_actions(self, state):
        return [] if self.actor(state) in (None, CHANCE) else ["roll", "hold"][: 1 + bool(state[1])]
    def chance_outcomes(self, state):
        return [(str(face), 1) for face in range(1, 7)] if state[3] else []
    def apply(self, state, action):
        if action not in (self.legal_actions(state) or dict(self.chance_outcomes(state))):
            raise IllegalAction("no")
        scores, total, seat, _ = state
        if action == "roll":
            return scores, total, seat, True
        if action == "hold":
            return tuple(s + total * (i == seat) for i, s in enumerate(scores)), 0, 1 - seat, False
        if action == "1":
            return scores, 0, 1 - seat, False
        return scores, total + int(action), seat, False
    def view(self, state):
        return {"turn_total": state[1], "banked": state[0]}
    def scores(self, state):
        return state[0]
    def outcome(self, state):
        return Outcome(state[0], int(state[0][1] >= 20)) if max(state[0]) >= 20 else None
"""

# For one player, with emoji, cells named by their number, and an action that names none.
LAMPS = """
class Game:
    seats = 1
    def start(self, settings):
        return (1, 1, 0, 1, 0, 1, 0, 1, 1), 0
    def actor(self, state):
        return 0 if any(state[0]) and state[1] < 6 else None
    def legal_actions(self, state):
        return [] if self.actor(state) is None else [*"123456789", "wait"]
    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("no")
        if action == "wait":
            return state[0], state[1] + 1
        r, c = divmod(int(action) - 1, 3)
        near = [abs(i // 3 - r) + abs(i % 3 - c) <= 1 for i in range(9)]
        return tuple(on ^ flips for on, flips in zip(state[0], near)), state[1] + 1
    def view(self, state):
        cells = ["💡" if on else None for on in state[0]]
        return {"rows": 3, "columns": 3, "cells": cells, "moves left": 6 - state[1]}
    def scores(self, state):
        return (9 - sum(state[0]),)
    def outcome(self, state):
        return Outcome(self.scores(state)) if self.actor(state) is None else None
"""

# Hundreds of actions, and whoever takes a whole heap moves again.
HEAPS = """
TAKES = [[f"{n} from {name}" for n in range(1, 151)] for name in "ABC"]
class Game:
    def start(self, settings):
        return (150, 120, 90), 0
    def actor(self, state):
        return state[1] if any(state[0]) else None
    def legal_actions(self, state):
        return TAKES[0][: state[0][0]] + TAKES[1][: state[0][1]] + TAKES[2][: state[0][2]]
    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("no")
        heaps, at = list(state[0]), "ABC".index(action[-1])
        heaps[at] -= int(action.split()[0])
        return tuple(heaps), 1 - state[1] if heaps[at] else state[1]
    def view(self, state):
        return {"heaps": dict(zip("ABC", state[0]))}
    def outcome(self, state):
        return None if any(state[0]) else Outcome((1 - state[1], state[1]), state[1])
"""


def matches():
    """The manual's game."""
    manual = (ROOT / "docs" / "extending.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    return next(each for each in blocks if "class Matches" in each)


def write_game(folder: Path, name: str, source: str) -> Path:
    whole = source if "GAME =" in source else f"{_HEAD}{source}\nGAME = Game()\n"
    (path := folder / f"{name}.py").write_text(whole, "utf-8")
    return path
