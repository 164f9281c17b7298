from django.apps import AppConfig


class BotsConfig(AppConfig):
    name = "playground.bots"

    def ready(self) -> None:
        from playground.bots.sources import merge_bots
        from playground.classroom.seats import seats_merged

        seats_merged.connect(merge_bots)
