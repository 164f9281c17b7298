from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class LiveConfig(AppConfig):
    name = "playground.live"

    def ready(self) -> None:
        # Each installed app's descriptor.py registers its games.
        autodiscover_modules("descriptor")
