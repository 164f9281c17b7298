"""Checkers: English draughts, on squares numbered 1 to 32."""

from games.boards.checkers.game import CHECKERS, State, position

__all__ = ["CHECKERS", "State", "position"]
