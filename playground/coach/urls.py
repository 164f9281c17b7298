from django.urls import path

from playground.coach.views import board, highlights, keeping, lists, overview, practice, reviews

app_name = "coach"
urlpatterns = [
    path("", overview.page, name="overview"),
    path("upload", overview.upload, name="upload"),
    path("games/<slug:game_id>/review", reviews.review_game, name="review-game"),
    path("games/<slug:game_id>/highlights", highlights.highlights, name="highlights"),
    path("games/<slug:game_id>/mat", reviews.export, name="export"),
    path("games/<slug:game_id>/attempts", reviews.attempt, name="attempt"),
    path("reviews/<slug:review_id>/", reviews.page, name="review"),
    path("reviews/<slug:review_id>/report", reviews.report, name="report"),
    path("reviews/<slug:review_id>/restart", reviews.restart, name="restart"),
    path("reviews/<slug:review_id>/claim", reviews.claim, name="claim"),
    path("reviews/<slug:review_id>/delete", reviews.remove, name="delete"),
    path("recent-pr", overview.recent_pr),
    path("errors", lists.mistakes, name="mistakes"),
    path("saved", lists.saved, name="saved"),
    path("saved/note", keeping.note),
    path("saved/save", keeping.save),
    path("saved/delete", keeping.remove),
    path("diagram", keeping.diagram),
    path("practice", practice.page, name="practice"),
    path("practice/problem", practice.problem),
    path("practice/<int:problem_id>/answer", practice.answer, name="answer"),
    path("board", board.page, name="board"),
    path("position", board.position),
    path("evaluation", board.evaluation),
    path("explanation", board.explanation),
    path("replies", board.replies),
    path("rollouts", board.start_rollout),
    path("rollouts/<slug:job_id>", board.rollout_result),
    path("play-on", board.play_on, name="play-on"),
]
