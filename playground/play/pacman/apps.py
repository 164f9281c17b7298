from django.apps import AppConfig

from playground.live.kinds import register
from playground.play.pacman.kind import KIND


class PacmanConfig(AppConfig):
    name = "playground.play.pacman"

    def ready(self) -> None:
        from playground.live import classroom_game
        from playground.play.pacman.classroom_game import ClassroomPacman

        register(KIND)
        classroom_game.register(ClassroomPacman())
