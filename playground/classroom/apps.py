from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "playground.classroom"

    def ready(self) -> None:
        from playground.classroom.overseer import RoomOverseer, room_of
        from playground.live import oversight, shares

        oversight.register(RoomOverseer())
        shares.ROOM_FINDERS.append(room_of)
