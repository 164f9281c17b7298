from django.urls import path

from playground.play.backgammon import views

app_name = "backgammon"
urlpatterns = [
    path("new", views.new, name="new"),
    path("history", views.history, name="history"),
]
