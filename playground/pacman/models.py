"""A game of Pac-Man is a stored game like any other. A watched one also keeps its tuning."""

from django.db import models

from playground.live.models import Game


class Tuning(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    milliseconds = models.FloatField()
    parameters = models.JSONField()

    def __str__(self) -> str:
        return f"tuning of {self.game_id}"
