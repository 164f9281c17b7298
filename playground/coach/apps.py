from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "playground.coach"

    def ready(self) -> None:
        from playground.jobs.tasks import register_task

        register_task("backgammon review", "playground.coach.tasks.review_match")
        register_task("backgammon rollout", "playground.coach.tasks.roll_out_position")
