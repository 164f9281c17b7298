from django.apps import AppConfig

from playground.backgammon.kind import Backgammon
from playground.live.kinds import register


class BackgammonConfig(AppConfig):
    name = "playground.backgammon"

    def ready(self) -> None:
        register(Backgammon())
