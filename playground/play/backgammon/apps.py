from django.apps import AppConfig

from playground.live.kinds import register
from playground.play.backgammon.kind import Backgammon


class BackgammonConfig(AppConfig):
    name = "playground.play.backgammon"

    def ready(self) -> None:
        from playground.live import classroom_game
        from playground.play.backgammon.classroom_game import ClassroomBackgammon

        register(Backgammon())
        classroom_game.register(ClassroomBackgammon())
