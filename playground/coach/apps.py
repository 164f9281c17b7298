from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "playground.coach"

    def ready(self) -> None:
        from playground.jobs.tasks import register_task

        register_task("backgammon review", "playground.coach.tasks.review_match")
        register_task("backgammon rollout", "playground.coach.board_tasks.roll_out_position")
        register_task("backgammon evaluation", "playground.coach.board_tasks.evaluate_deeply")
