from django.urls import path

from playground.play.backgammon import history, views

app_name = "backgammon"
urlpatterns = [
    path("new", views.new, name="new"),
    path("history", history.compare, name="history"),
]
