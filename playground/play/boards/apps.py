from django.apps import AppConfig


class BoardsConfig(AppConfig):
    name = "playground.play.boards"

    def ready(self) -> None:
        from playground.play.boards.files.descriptor import register_file_games

        register_file_games()
