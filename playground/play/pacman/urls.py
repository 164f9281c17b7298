from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from playground.play.pacman import views

app_name = "pacman"
urlpatterns = [
    path("", require_safe(RedirectView.as_view(pattern_name="pacman:new")), name="home"),
    path("new", views.new, name="new"),
    path("scores", views.scores, name="scores"),
    path("maze.json", views.check_maze, name="check_maze"),
    path("<slug:game_id>/again", views.again, name="again"),
    path("<slug:game_id>/maze.txt", views.download_maze, name="download_maze"),
    path("<slug:game_id>/mazes.json", views.mazes, name="mazes"),
    path("<slug:game_id>/scores.json", views.scores_of_game, name="scores_of_game"),
]
