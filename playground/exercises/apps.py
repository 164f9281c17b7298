from django.apps import AppConfig


class ExercisesConfig(AppConfig):
    name = "playground.exercises"

    def ready(self) -> None:
        from playground.classroom.seats import seats_merged
        from playground.exercises.drafts import merge_work

        seats_merged.connect(merge_work)
