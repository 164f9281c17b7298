"""The opponent that a visitor's PR suggests."""

from collections.abc import Sequence

from agents.backgammon.review.ratings import Rating
from games.core import Json
from playground.coach.progress import recent_ratings
from playground.play.backgammon.descriptor import Backgammon
from playground.play.backgammon.opponents import character_of, suggested_level

# A short game. A PR from fewer says nothing.
_LEAST_DECISIONS = 10


def next_level(visitor: str, unreviewed: Sequence[Rating] = ()) -> Json | None:
    """From the visitor's recent reviews, and from any matches that have none."""
    rating = sum([*recent_ratings(visitor), *unreviewed], Rating())
    pr = rating.overall.pr
    if pr is None or rating.overall.decisions < _LEAST_DECISIONS:
        return None
    name = suggested_level(pr)
    level = {"name": name, "title": Backgammon().agent_title(name), "pr": pr}
    return level | (character_of(name) or {})
