from django.apps import AppConfig


class AssignmentsConfig(AppConfig):
    name = "playground.assignments"

    def ready(self) -> None:
        from playground.assignments.activity import Exercises
        from playground.assignments.submissions import merge_submissions
        from playground.classroom import formats
        from playground.classroom.seats import seats_merged

        formats.register(Exercises())
        seats_merged.connect(merge_submissions)
