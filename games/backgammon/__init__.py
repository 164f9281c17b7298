"""Backgammon with the cube, for money and in matches."""

from games.backgammon.game import BACKGAMMON
from games.backgammon.position import Play, Position, Step, legal_plays
from games.backgammon.state import Phase, Rules, State

__all__ = ["BACKGAMMON", "Phase", "Play", "Position", "Rules", "State", "Step", "legal_plays"]
