from django.apps import AppConfig

from games.core import InputError


class LanguagesConfig(AppConfig):
    name = "playground.languages"

    def ready(self) -> None:
        from playground.languages.retelling import retold

        InputError.translate = staticmethod(retold)
