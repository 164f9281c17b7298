from django.apps import AppConfig

from playground.live.kinds import register


class BoardsConfig(AppConfig):
    name = "playground.boards"

    def ready(self) -> None:
        from playground.boards.catalog import KINDS
        from playground.boards.teaching import BoardTeaching
        from playground.live import teaching

        for kind in KINDS.values():
            register(kind)
            teaching.register(BoardTeaching(kind))
