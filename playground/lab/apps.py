from django.apps import AppConfig


class LabConfig(AppConfig):
    name = "playground.lab"

    def ready(self) -> None:
        from django.db.models.signals import pre_delete

        from playground.classroom import formats
        from playground.classroom.seats import seats_merged
        from playground.jobs.tasks import register_task
        from playground.lab import class_lab, files, lab_format, models

        register_task("lab run", "playground.lab.training.train")
        register_task("lab warm-up", "playground.lab.training.warm_up")
        register_task("lab contest", "playground.lab.contests.run_contest")
        formats.register(lab_format.ClassLab())
        seats_merged.connect(class_lab.merge_runs)
        # Signals, because runs also go with their room or their student.
        pre_delete.connect(files.remove_with_run, models.Run)
        pre_delete.connect(class_lab.clear_pushed_pages, models.Run)
