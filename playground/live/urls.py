from django.urls import path

from playground.live import views

app_name = "live"
urlpatterns = [
    path("", views.games, name="games"),
    path("recover", views.recover, name="recover"),
    path("<slug:game_id>/", views.game, name="game"),
    path("<slug:game_id>/steps", views.steps, name="steps"),
    path("<slug:game_id>/export", views.export, name="export"),
]
