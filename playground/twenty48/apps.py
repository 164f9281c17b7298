from django.apps import AppConfig

from playground.live.kinds import register
from playground.twenty48.kind import KIND


class Twenty48Config(AppConfig):
    name = "playground.twenty48"

    def ready(self) -> None:
        from playground.live import teaching
        from playground.twenty48.teaching import Twenty48Teaching

        register(KIND)
        teaching.register(Twenty48Teaching())
