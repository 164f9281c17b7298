from django.apps import AppConfig


class LessonsConfig(AppConfig):
    name = "playground.lessons"

    def ready(self) -> None:
        from playground.classroom import formats
        from playground.lessons.activity import GuidedLesson

        formats.register(GuidedLesson())
