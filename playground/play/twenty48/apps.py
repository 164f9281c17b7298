from django.apps import AppConfig

from playground.live.kinds import register
from playground.play.twenty48.kind import KIND


class Twenty48Config(AppConfig):
    name = "playground.play.twenty48"

    def ready(self) -> None:
        from playground.live import classroom_game
        from playground.play.twenty48.classroom_game import Classroom2048

        register(KIND)
        classroom_game.register(Classroom2048())
