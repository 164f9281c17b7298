from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "playground.ops"

    def ready(self) -> None:
        from playground.classroom.service import COMPANIONS
        from playground.ops import usage

        COMPANIONS.append(usage.note_room)
