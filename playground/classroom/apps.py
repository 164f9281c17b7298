from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "playground.classroom"

    def ready(self) -> None:
        from playground.classroom.overseer import RoomOverseer
        from playground.live import oversight

        oversight.register(RoomOverseer())
