from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "playground.lab"

    def ready(self) -> None:
        from django.db.models.signals import pre_delete

        from playground.classroom import formats
        from playground.classroom.seats import seats_merged
        from playground.jobs.tasks import register_task
        from playground.lab import classes, files, models
        from playground.lab.activity import ClassLab

        register_task("lab run", "playground.lab.training.train")
        register_task("lab warm-up", "playground.lab.training.warm_up")
        register_task("lab contest", "playground.lab.contests.hold_contest")
        formats.register(ClassLab())
        seats_merged.connect(classes.merge_runs)
        # Signals, because runs also go with their room or their student.
        pre_delete.connect(files.remove_with_run, models.Run)
        pre_delete.connect(classes.clear_pushed_pages, models.Run)
