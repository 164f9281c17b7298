from django.apps import AppConfig

from playground.backgammon.kind import Backgammon
from playground.live.kinds import register


class BackgammonConfig(AppConfig):
    name = "playground.backgammon"

    def ready(self) -> None:
        from playground.backgammon.teaching import BackgammonTeaching
        from playground.live import teaching

        register(Backgammon())
        teaching.register(BackgammonTeaching())
