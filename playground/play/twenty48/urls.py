from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from playground.play.twenty48 import views
from playground.play.twenty48.review import views as review
from playground.play.twenty48.shows import views as shows

app_name = "twenty48"
urlpatterns = [
    path("", require_safe(RedirectView.as_view(pattern_name="twenty48:new")), name="home"),
    path("new", views.new, name="new"),
    path("play", views.play, name="play"),
    path("review/<slug:game_id>/", review.page, name="review"),
    path("review/<slug:game_id>/moves.json", review.moves, name="review_moves"),
    path("advice", views.advice, name="advice"),
    path("advice.json", views.answer, name="answer"),
    path("watch", shows.new_show, name="new_show"),
    path("watch/<slug:show_id>/", shows.show, name="show"),
    path("watch/<slug:show_id>/keep", shows.keep_game, name="keep_game"),
    path("practise", shows.practise, name="practise"),
]
