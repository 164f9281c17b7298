from django.apps import AppConfig

from playground.live.kinds import register


class BoardsConfig(AppConfig):
    name = "playground.play.boards"

    def ready(self) -> None:
        from playground.live import classroom_game
        from playground.play.boards.catalog import KINDS
        from playground.play.boards.classroom_game import ClassroomBoardGame

        for kind in KINDS.values():
            register(kind)
            classroom_game.register(ClassroomBoardGame(kind))
