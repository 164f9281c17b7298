"""A game of Pac-Man is a stored game like any other. A watched one also keeps its tuning."""

import hashlib
import json

from django.db import models

from games.core import Json
from playground.live.models import Game
from playground.visitors.models import Visitor


class Tuning(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    milliseconds = models.FloatField()
    parameters = models.JSONField()

    def __str__(self) -> str:
        return f"tuning of {self.game_id}"


class HighScore(models.Model):
    """Follows from a finished game. It is kept so that a list of the best reads ten rows."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Visitor, models.CASCADE, related_name="+", db_index=False)
    league = models.CharField(max_length=32)  # see league_of
    score = models.PositiveBigIntegerField()
    reached = models.DateTimeField()

    class Meta:
        ordering = ["-score", "reached"]
        indexes = [
            models.Index(fields=["league", "-score", "reached"], name="best_of_all"),
            models.Index(fields=["player", "league", "-score", "reached"], name="best_of_each"),
        ]

    def __str__(self) -> str:
        return f"{self.score} in {self.game_id}"


def league_of(settings: Json) -> str:
    """Equal for games whose scores compare. It is stored, so a change needs a migration."""
    terms = [settings[name] for name in ("rules", "ghosts", "first_maze", "mazes")]
    return hashlib.sha256(json.dumps(terms).encode()).hexdigest()[:32]
