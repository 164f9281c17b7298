from django.apps import AppConfig


class ClassroomConfig(AppConfig):
    name = "playground.classroom"

    def ready(self) -> None:
        from playground.classroom.overseer import RoomOverseer, following_context, room_of
        from playground.live import oversight, shares

        oversight.register(RoomOverseer())
        oversight.PAGE_FOLLOWERS.append(following_context)
        shares.ROOM_FINDERS.append(room_of)
