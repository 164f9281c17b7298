from django.apps import AppConfig

from playground.live.kinds import register
from playground.pacman.kind import KIND


class PacmanConfig(AppConfig):
    name = "playground.pacman"

    def ready(self) -> None:
        from playground.live import teaching
        from playground.pacman.teaching import PacmanTeaching

        register(KIND)
        teaching.register(PacmanTeaching())
