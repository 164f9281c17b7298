from django.apps import AppConfig

from games.core import InputError


class LanguagesConfig(AppConfig):
    name = "playground.common.languages"

    def ready(self) -> None:
        from playground.common.languages.retelling import retold

        InputError.translate = staticmethod(retold)
