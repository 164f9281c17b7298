"""What the browsers themselves know: what they sent, and what was acknowledged."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from games.core import Json


@dataclass
class Turn:
    seq: int
    seat: int
    action: str
    acknowledged: bool = False


@dataclass
class Vote:
    action: str
    acknowledged: bool = False


@dataclass
class GameNotes:
    """Of Pac-Man, `summaries` holds what was shown at each tick, and `rewinds` ticks taken back."""

    turns: list[Turn] = field(default_factory=list)
    summaries: dict[int, Any] = field(default_factory=dict)
    rewinds: list[int] = field(default_factory=list)
    undone_deaths: int = 0
    ending: Json | None = None
    left: bool = False


@dataclass
class Ledger:
    """Games go by their ids, and votes by activity, student's name and question.

    For each activity, `steps` counts the host's, and `standings` holds the wall's last rows.
    """

    games: defaultdict[str, GameNotes] = field(default_factory=lambda: defaultdict(GameNotes))
    votes: defaultdict[tuple[int, str, int], list[Vote]] = field(
        default_factory=lambda: defaultdict(list)
    )
    students: list[str] = field(default_factory=list)
    activities: list[tuple[str, str]] = field(default_factory=list)
    steps: Counter[int] = field(default_factory=Counter)
    standings: dict[int, list[Json]] = field(default_factory=dict)
    jobs: list[str] = field(default_factory=list)
