from django.urls import path

from playground.stepper import views

app_name = "stepper"
urlpatterns = [
    path("", views.page, name="page"),
    path("trace", views.example_trace),
    path("trace/<slug:game>", views.game_trace),
    path("from/<slug:game_id>", views.from_game, name="from-game"),
]
