"""How hard a watched bot may think, and what each setting has bought so far."""

import msgspec

from agents.core import Budget, Decision
from agents.twenty48.expectimax import MAX_PLIES
from agents.twenty48.outlook import Strength, measured_strengths

LONGEST_MILLISECONDS = 100
"""A search to a fixed depth stops short of it rather than take longer."""

BUDGETS = {
    **{f"{ms:g}ms": Budget(MAX_PLIES, ms / 1000) for ms in (0.2, 2, 20)},
    **{f"{plies}ply": Budget(plies, LONGEST_MILLISECONDS / 1000) for plies in (1, 2, 3)},
}
USUAL = "2ms"
QUICK = "0.2ms"
"""For skipping ahead."""
LONG = frozenset({"20ms", "3ply"})
"""One move may take most of a frame, or longer."""
SEARCHING_BOTS = frozenset({"default", "expectimax"})
"""The others think as they always do."""


def strengths() -> dict[str, Strength]:
    """Of the default agent in the original game, by setting."""
    return {f"{row.ms:g}ms" if row.ms else f"{row.plies}ply": row for row in measured_strengths()}


class Effort(msgspec.Struct):
    """Sums over the moves made with one setting, and over the games played wholly with it."""

    moves: int = 0
    plies: int = 0
    deepest: int = 0
    positions: int = 0
    seconds: float = 0.0
    overruled: int = 0
    """Moves other than the one that looked best without a search."""
    games: int = 0
    points: int = 0

    @classmethod
    def of(cls, decision: Decision, glance: str) -> "Effort":
        depth, overruled = decision.depth, int(glance != decision.action)
        return cls(1, depth, depth, decision.positions, decision.seconds, overruled)

    def add(self, other: "Effort") -> None:
        self.moves += other.moves
        self.plies += other.plies
        self.deepest = max(self.deepest, other.deepest)
        self.positions += other.positions
        self.seconds += other.seconds
        self.overruled += other.overruled
        self.games += other.games
        self.points += other.points
